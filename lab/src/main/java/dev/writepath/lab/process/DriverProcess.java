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
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.net.Socket;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A driver in a JVM of its own, with an executor of its own, for one write. */
public final class DriverProcess implements AutoCloseable {
  private final String token = UUID.randomUUID().toString();
  private final Settings settings;
  private final WriteRequest request;
  private final Consumer<Event> events;
  private final CompletableFuture<JobReport> report = new CompletableFuture<>();
  private final Listener listener;
  private final LocalProcess process;
  private volatile boolean connected;
  private volatile boolean killed;

  DriverProcess(Settings settings, WriteRequest request, Consumer<Event> events)
      throws IOException {
    // An executor that is killed along with its driver must not be replaced meanwhile.
    this.settings = settings.with("spark.executor.maxNumFailures", "1");
    this.request = request;
    this.events = events;
    this.listener = new Listener(this::converse);
    try {
      ClusterSpec spec = new ClusterSpec(1, 1, OptionalLong.empty(), settings);
      this.process =
          new LocalProcessLauncher(DriverMain.class.getName())
              .launch(new LaunchRequest(Actor.DRIVER, listener.address(), token, spec));
    } catch (IOException | RuntimeException e) {
      listener.close();
      throw e;
    }
  }

  /** Completes once the process has ended. */
  public CompletableFuture<JobReport> report() {
    return process
        .exit()
        .thenCompose(
            exit -> {
              if (killed) {
                return CompletableFuture.completedFuture(JobReport.DIED);
              }
              if (!connected) {
                throw new WriteException(
                    Condition.EXECUTOR_START_FAILED,
                    "A driver could not start: %s. Check --jars and spark.executor.extraJavaOptions."
                        .formatted(exit.cause()));
              }
              return report;
            });
  }

  /** Sends SIGKILL to the driver and its executor, and waits for their end. */
  public void destroy() {
    killed = true;
    if (!process.exit().isDone()) {
      // The executor goes first. As an orphan it might never be reaped, and so never seen to end.
      List<ProcessHandle> executors =
          ProcessHandle.of(process.pid()).stream().flatMap(ProcessHandle::children).toList();
      executors.forEach(ProcessHandle::destroyForcibly);
      executors.forEach(
          executor -> CompletableFuture.anyOf(executor.onExit(), process.exit()).join());
    }
    process.kill();
    process.exit().join();
  }

  @Override
  public void close() {
    destroy();
    listener.close();
  }

  /** Sends the job, and hears events up to an empty message, which the report follows. */
  private void converse(Socket socket) throws IOException {
    Line driver = Line.answer(socket, token);
    connected = true;
    try {
      driver.send(Messages.encode(settings));
      driver.send(Messages.encode(request));
      for (Deque<String> next = driver.receive(); !next.isEmpty(); next = driver.receive()) {
        Call call = Messages.call(next);
        events.accept(Event.of(call.actor(), call.step(), call.arguments()));
      }
      report.complete(JobReport.decode(driver.receive()));
    } finally {
      report.complete(JobReport.DIED);
    }
  }
}
