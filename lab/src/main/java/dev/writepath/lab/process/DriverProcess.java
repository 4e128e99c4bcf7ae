package dev.writepath.lab.process;

import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.LaunchRequest;
import dev.writepath.driver.cluster.LocalProcess;
import dev.writepath.driver.cluster.LocalProcessLauncher;
import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.proto.BlockingStream;
import dev.writepath.proto.DriverJob;
import dev.writepath.proto.DriverUpdate;
import java.io.IOException;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A driver for one write, in its own JVM. Its executor runs there too, so one kill ends both. */
final class DriverProcess implements AutoCloseable {
  private final DriverJob job;
  private final CompletableFuture<JobReport> report = new CompletableFuture<>();
  private final LocalProcess process;
  private volatile boolean connected;
  private volatile boolean killed;

  DriverProcess(Settings settings, WriteRequest request, LabServer lab) throws IOException {
    this.job = LabMessages.encode(settings, request);
    ClusterSpec spec = new ClusterSpec(1, 1, OptionalLong.empty(), settings);
    this.process =
        new LocalProcessLauncher(DriverMain.class.getName())
            .launch(new LaunchRequest(Actor.DRIVER, lab.address(), lab.token(), spec));
  }

  /** Completes once the process has ended. */
  CompletableFuture<JobReport> report() {
    return process
        .exit()
        .thenCompose(
            exit -> {
              if (killed) {
                return CompletableFuture.completedFuture(JobReport.DIED);
              }
              if (!connected) {
                throw Condition.EXECUTOR_START_FAILED.error(
                    "A driver could not start: %s. Check --jars and spark.executor.extraJavaOptions.",
                    exit.cause());
              }
              return report;
            });
  }

  /** Sends SIGKILL to the driver and its executor, and waits for the end. */
  @Override
  public void close() {
    killed = true;
    process.kill();
    process.exit().join();
  }

  /** Sends the job, and passes on the driver's decisions until the job has ended. */
  void serve(BlockingStream<DriverUpdate, DriverJob> driver, Consumer<Event> decisions)
      throws IOException {
    connected = true;
    try {
      driver.send(job);
      DriverUpdate update = driver.receive();
      for (; update.hasDecision(); update = driver.receive()) {
        Call call = LabMessages.callOf(update.getDecision());
        decisions.accept(Event.of(call.actor(), call.step(), call.arguments()));
      }
      report.complete(LabMessages.reportOf(update.getEnd()));
    } finally {
      report.complete(JobReport.DIED);
    }
  }
}
