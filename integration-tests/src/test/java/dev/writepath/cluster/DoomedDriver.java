package dev.writepath.cluster;

import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.ExecutorLauncher;
import dev.writepath.driver.cluster.LocalProcess;
import dev.writepath.driver.cluster.dispatch.Cluster;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.Settings;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** A driver that prints its executor's process id at a given moment, and waits to be killed. */
final class DoomedDriver {
  enum Moment {
    LAUNCHED,
    COMMITTING
  }

  private DoomedDriver() {}

  /** Takes the moment, and the folder for scratch folders. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Moment moment = Moment.valueOf(args[0]);
    ExecutorLauncher launcher =
        request -> {
          LocalProcess process = ScriptedExecutor.LAUNCHER.launch(request);
          if (moment == Moment.LAUNCHED) {
            System.out.println(process.pid());
            // Holding the event thread keeps the executor from registering.
            process.exit().join();
          }
          return process;
        };
    Consumer<Event> listener =
        event -> {
          if (event.step() == Step.GRANT_COMMIT) {
            System.out.println(event.call().argument("pid"));
          }
        };
    ClusterSpec spec =
        new ClusterSpec(
            1, 1, OptionalLong.empty(), Settings.of(Map.of("spark.local.dir", args[1])));
    try (Cluster cluster = Cluster.start(spec, launcher, listener)) {
      cluster.run(
          0,
          ScriptedExecutor.Script.IGNORE_KILL.job(Map.of()),
          ScriptedExecutor.ONE_TASK,
          (partition, output) -> {});
    }
  }
}
