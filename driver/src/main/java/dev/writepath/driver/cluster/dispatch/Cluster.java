package dev.writepath.driver.cluster.dispatch;

import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.ExecutorInfo;
import dev.writepath.driver.cluster.ExecutorLauncher;
import dev.writepath.driver.cluster.JoinServer;
import dev.writepath.driver.cluster.Listen;
import dev.writepath.driver.cluster.paths.SharedPaths;
import dev.writepath.driver.cluster.provider.ExecutorProvider;
import dev.writepath.driver.cluster.provider.LaunchingProvider;
import dev.writepath.driver.cluster.provider.ListeningProvider;
import dev.writepath.driver.scheduler.JobPolicy;
import dev.writepath.driver.scheduler.Scheduler;
import dev.writepath.driver.scheduler.SchedulerEvent;
import dev.writepath.event.Event;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.TaskSpec;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/** A set of executors that runs jobs, one after another or at once. Safe for any thread. */
public final class Cluster implements AutoCloseable {

  private final EventLoop loop = new EventLoop(this::crash);
  private final ExecutorProvider provider;
  private final Dispatcher dispatcher;
  private final RegistrationHandler registrations;

  /** Completes once the executors are gone, with the error that later jobs fail with. */
  private final CompletableFuture<WriteException> stopped = new CompletableFuture<>();

  private Cluster(ExecutorProvider provider, Consumer<Event> listener) {
    this.provider = provider;
    dispatcher = new Dispatcher(provider, loop, listener);
    registrations = new RegistrationHandler(provider, dispatcher);
  }

  /**
   * Returns at once, while the executors start.
   *
   * @param listener gets the executors' events and the driver's own about them, on the cluster's
   *     event thread. It must be quick, and must not wait for this cluster.
   */
  public static Cluster start(
      ClusterSpec spec, ExecutorLauncher launcher, Consumer<Event> listener) {
    return start(LaunchingProvider.of(launcher, spec), listener);
  }

  /**
   * Returns at once, and takes every executor that joins. It is ready once as many as {@code spec}
   * says have joined.
   */
  public static Cluster listen(ClusterSpec spec, Listen listen, Consumer<Event> listener) {
    return start(new ListeningProvider(spec, () -> JoinServer.open(listen), true), listener);
  }

  /** Takes only as many executors as {@code spec} says. They stay with the server after close. */
  public static Cluster listen(ClusterSpec spec, JoinServer server, Consumer<Event> listener) {
    return start(new ListeningProvider(spec, () -> server, false), listener);
  }

  private static Cluster start(ExecutorProvider provider, Consumer<Event> listener) {
    Cluster cluster = new Cluster(provider, listener);
    cluster.loop.post(cluster::open);
    return cluster;
  }

  /** The check of local paths. Empty if the executors are on this machine. */
  public Optional<SharedPaths> sharedPaths() {
    return dispatcher.remote ? Optional.of(dispatcher.paths) : Optional.empty();
  }

  /** The slots of the executors that have joined by themselves. */
  public int joinedSlots() {
    return dispatcher.slots.values().stream().mapToInt(Integer::intValue).sum();
  }

  /**
   * Waits until all executors have registered.
   *
   * @throws WriteException if one of them exits first, or takes too long
   */
  public void awaitReady() throws InterruptedException {
    try {
      throwIfPresent(dispatcher.ready.get());
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Runs each task until one attempt of it succeeds. However this call ends, no attempt of the job
   * runs afterwards, so the caller is free to commit or abort.
   *
   * @param stage a number that no other running job has
   * @throws WriteException if a task fails for good, or no executor is left
   */
  public void run(int stage, JobSpec job, List<TaskSpec> tasks, ResultHandler handler)
      throws IOException, InterruptedException {
    JobPolicy policy = JobPolicy.from(Settings.of(job.getSettingsMap()));
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    RunningJob running = new RunningJob(stage, job, tasks);
    if (dispatcher.jobs.putIfAbsent(stage, running) != null) {
      throw new IllegalArgumentException("Stage " + stage + " is already running.");
    }
    // Check after adding the job: either shutDown sees the job, or this sees the shutdown.
    if (stopped.isDone()) {
      endJobs(stopped.join());
    }
    post(new SchedulerEvent.JobSubmitted(stage, running.tasks.size(), policy));
    try {
      running.deliverTo(handler);
    } catch (Throwable e) {
      post(new SchedulerEvent.JobCancelled(stage));
      running.awaitEnd();
      throw e;
    }
    throwIfPresent(running.awaitEnd());
  }

  /** Every executor that ever registered, by id. */
  public List<ExecutorInfo> executors() {
    return dispatcher.registered.stream()
        .sorted(Comparator.comparingInt(executor -> Integer.parseInt(executor.id())))
        .toList();
  }

  /** Kills the executors and waits for their end. Jobs that still run fail. */
  @Override
  public void close() {
    loop.post(() -> shutDown(Condition.INTERRUPTED.error("The cluster was closed.")));
    stopped.join();
  }

  private void open() {
    // The scheduler launches executors first, so that their JVMs start while this one loads gRPC.
    dispatcher.handle(
        provider.maxJoined() > 0 ? new SchedulerEvent.Opened() : new SchedulerEvent.Started());
    provider.open(registrations, dispatcher.reporter::note);
    loop.repeat(Scheduler.TICK, dispatcher::tick);
  }

  private void post(SchedulerEvent event) {
    loop.post(() -> dispatcher.handle(event));
  }

  private void crash(Throwable cause) {
    shutDown(Condition.INTERNAL_ERROR.error(cause, "The driver's scheduler failed: %s.", cause));
  }

  private void shutDown(WriteException reason) {
    loop.stop();
    try (provider) {
      provider.detach(registrations).ifPresent(registrations::closeAll);
      dispatcher.killExecutors();
    } catch (RuntimeException e) {
      reason.addSuppressed(e);
    } finally {
      stopped.complete(reason);
      dispatcher.ready.complete(Optional.of(reason));
      endJobs(reason);
    }
  }

  private void endJobs(WriteException reason) {
    for (RunningJob job : List.copyOf(dispatcher.jobs.values())) {
      dispatcher.jobs.remove(job.stage, job);
      job.end(reason);
    }
  }

  /** Throws a copy, so that each caller gets its own stack trace and suppressed exceptions. */
  private static void throwIfPresent(Optional<WriteException> failure) {
    if (failure.isPresent()) {
      WriteException original = failure.get();
      throw new WriteException(original.condition(), original.getMessage(), original.getCause());
    }
  }
}
