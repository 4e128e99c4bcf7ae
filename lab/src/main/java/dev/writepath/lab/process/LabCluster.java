package dev.writepath.lab.process;

import static java.util.Objects.requireNonNull;

import dev.writepath.driver.WriteSession;
import dev.writepath.driver.cluster.ExecutorHandle;
import dev.writepath.driver.cluster.ExecutorInfo;
import dev.writepath.driver.cluster.LaunchRequest;
import dev.writepath.event.Event;
import dev.writepath.event.Seam;
import dev.writepath.event.Step;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.proto.BlockingStream;
import dev.writepath.proto.CallInstruction;
import dev.writepath.proto.DriverJob;
import dev.writepath.proto.DriverUpdate;
import dev.writepath.proto.ProcessEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The driver and executors that run the lab's jobs. Starting a JVM is slow, so the driver runs in
 * this one unless it is to be killed, and an executor is reused until a fault hits it.
 */
public final class LabCluster implements AutoCloseable {
  /** One for an attempt that is held, and one for its speculative copy or for another job. */
  private static final int SLOTS = 2;

  /** Only the lab may declare an executor lost. On a busy machine, a timeout could do so too. */
  private static final Map<String, String> TIMEOUTS =
      Map.of(
          "spark.network.timeout", "1h",
          "spark.task.reaper.killTimeout", "1h",
          "writepath.executor.startTimeout", "1h");

  private final Map<String, ExecutorProcess> executors = new ConcurrentHashMap<>();
  private final ExecutorService jobs = Executors.newCachedThreadPool(LabCluster::daemon);
  private final LabServer server;
  private final Settings settings;
  private final int executorCount;
  private final int slots;
  private volatile @Nullable FaultController controller;
  private @Nullable DriverProcess driverProcess;
  private @Nullable WriteSession session;

  /** Starts no process until a job needs it. They keep their own files under {@code scratch}. */
  public LabCluster(Settings subject, Path scratch) throws IOException {
    this(subject, scratch, 1, SLOTS);
  }

  /** The driver in this JVM keeps {@code executorCount} executors, with {@code slots} each. */
  public LabCluster(Settings subject, Path scratch, int executorCount, int slots)
      throws IOException {
    this.executorCount = executorCount;
    this.slots = slots;
    this.server = new LabServer(this::serveCall, this::serveDriver);
    this.settings =
        subject
            .with(TIMEOUTS)
            .with("spark.local.dir", scratch.toString())
            .with(
                Settings.EXECUTOR_JAVA_OPTIONS.key(),
                "-XX:TieredStopAtLevel=1 " + subject.get(Settings.EXECUTOR_JAVA_OPTIONS))
            .with(
                Seam.INTERCEPTORS.key(),
                LabInterceptor.class.getName() + "," + subject.get(Seam.INTERCEPTORS))
            .with(LabInterceptor.PORT, Integer.toString(server.address().getPort()))
            .with(LabInterceptor.TOKEN, server.token());
  }

  /** Hands every call and event from here on to {@code next}. */
  void controlWith(FaultController next) {
    controller = next;
  }

  /** Starts any work, such as a stream, under the driver in this JVM. */
  public synchronized <T> CompletableFuture<T> submit(Function<WriteSession, T> work) {
    if (jobs.isShutdown()) {
      throw Condition.INTERRUPTED.error("The lab was closed.");
    }
    if (session == null) {
      session =
          session(settings, this::onDecision)
              .executors(executorCount)
              .cores(slots)
              .launcher(this::launch)
              .open();
    }
    WriteSession driver = session;
    return CompletableFuture.supplyAsync(() -> work.apply(driver), jobs);
  }

  /** Starts a write under a driver that can be killed. The caller closes it. */
  synchronized DriverProcess startDriverProcess(WriteRequest request) throws IOException {
    driverProcess = new DriverProcess(settings, request, server);
    return driverProcess;
  }

  /** The last that was started. */
  synchronized DriverProcess driverProcess() {
    return requireNonNull(driverProcess);
  }

  /** An executor of the driver in this JVM. */
  ExecutorProcess executor(String id) {
    return requireNonNull(executors.get(id));
  }

  /** Every executor that has joined the driver in this JVM, those since lost included. */
  public synchronized List<ExecutorInfo> executors() {
    return session == null ? List.of() : session.executors();
  }

  /** Kills the executors, and waits until nothing can write. */
  @Override
  public synchronized void close() {
    jobs.shutdown();
    server.close();
    if (session != null) {
      session.cancel();
      session.close();
    }
    executors.values().forEach(ExecutorProcess::destroy);
  }

  /** A session whose {@code listener} gets the driver's decisions, which no interceptor sees. */
  static WriteSession.Builder session(Settings settings, Consumer<Event> listener) {
    WriteSession.Builder builder = WriteSession.builder().cores(SLOTS);
    settings.asMap().forEach(builder::conf);
    return builder.listener(
        event -> {
          if (event.call().actor().isDriver() && event.step().layer() == Step.Layer.CLUSTER) {
            listener.accept(event);
          }
        });
  }

  private ExecutorHandle launch(LaunchRequest request) throws IOException {
    ExecutorProcess executor = ExecutorProcess.launch(request);
    executors.put(request.executorId(), executor);
    return executor;
  }

  /**
   * A thread whose store calls are nobody's. gRPC's shared threads start these, and one of those
   * may itself have been started by a job of an earlier lab, whose observer it has kept.
   */
  static Thread daemon(Runnable body) {
    Thread thread = new Thread(null, body, "fault-lab", 0, /* inheritThreadLocals= */ false);
    thread.setDaemon(true);
    return thread;
  }

  private void serveCall(BlockingStream<ProcessEvent, CallInstruction> stream)
      throws IOException, InterruptedException {
    HeldCall held = new HeldCall(LabMessages.callOf(stream.receive()), stream);
    requireNonNull(controller).control(held);
  }

  private void serveDriver(BlockingStream<DriverUpdate, DriverJob> stream) throws IOException {
    driverProcess().serve(stream, this::onDecision);
  }

  private void onDecision(Event event) {
    requireNonNull(controller).onDecision(event);
  }
}
