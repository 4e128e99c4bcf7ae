package dev.writepath.driver.cluster.dispatch;

import dev.writepath.driver.cluster.ExecutorHandle;
import dev.writepath.driver.cluster.ExecutorInfo;
import dev.writepath.driver.cluster.paths.SharedPaths;
import dev.writepath.driver.cluster.provider.ExecutorProvider;
import dev.writepath.driver.scheduler.Effect;
import dev.writepath.driver.scheduler.ExecutorPolicy;
import dev.writepath.driver.scheduler.Scheduler;
import dev.writepath.driver.scheduler.SchedulerEvent;
import dev.writepath.event.Event;
import dev.writepath.job.WriteException;
import dev.writepath.proto.DriverMessage;
import dev.writepath.proto.ExecutorMessage;
import dev.writepath.proto.TaskProgress;
import dev.writepath.proto.TaskSuccess;
import io.grpc.Status;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Turns messages, exits and clock ticks into the scheduler's events, and passes its answers to
 * {@link EffectHandler}. Runs on the event loop, but any thread may use the fields that {@link
 * Cluster} reads.
 */
final class Dispatcher {
  final Map<Integer, RunningJob> jobs = new ConcurrentHashMap<>();
  final List<ExecutorInfo> registered = new CopyOnWriteArrayList<>();

  final SharedPaths paths;

  /** The slots of each executor that has joined and not gone. */
  final Map<String, Integer> slots = new ConcurrentHashMap<>();

  /** Completes when the first executors have registered, or with the reason why they will not. */
  final CompletableFuture<Optional<WriteException>> ready = new CompletableFuture<>();

  final ExecutorRegistry executors = new ExecutorRegistry();
  final EventLoop loop;
  final Reporter reporter;

  /** Whether executors may be on other machines. */
  final boolean remote;

  private final ExecutorProvider provider;
  private final Scheduler scheduler;
  private final EffectHandler effects;
  private long lastTick = System.nanoTime();

  Dispatcher(ExecutorProvider provider, EventLoop loop, Consumer<Event> listener) {
    this.provider = provider;
    this.loop = loop;
    remote = provider.welcome().getLeaseNanos() > 0;
    paths =
        new SharedPaths(
            (id, message) -> loop.post(() -> executors.send(id, message)),
            provider.policy().startTimeout());
    scheduler = new Scheduler(provider.policy());
    reporter = new Reporter(listener);
    effects = new EffectHandler(this);
  }

  void handle(SchedulerEvent event) {
    for (Effect effect : scheduler.handle(event)) {
      effect.applyTo(effects);
    }
  }

  void tick() {
    long now = System.nanoTime();
    handle(new SchedulerEvent.Tick(now - lastTick));
    lastTick = now;
    jobs.values().forEach(reporter::progressOf);
  }

  /** Kills every executor, and waits up to the kill timeout for them to exit. */
  void killExecutors() {
    paths.forgetAll();
    executors
        .killAll()
        .exceptionally(error -> null)
        .completeOnTimeout(null, provider.policy().killTimeout().toNanos(), TimeUnit.NANOSECONDS)
        .join();
  }

  void track(String id, ExecutorHandle handle) {
    executors.add(id, handle);
    awaitExit(id, handle.exit());
  }

  void disconnected(String id) {
    executors.joined(id).ifPresent(JoinedExecutor::disconnected);
    handle(new SchedulerEvent.ExecutorDisconnected(id));
    // A joined executor has no process to watch, so only a kill completes its exit.
    executors.joined(id).ifPresent(joined -> executors.kill(id));
  }

  private void register(ExecutorInfo executor, Optional<String> problem) {
    if (problem.isPresent()) {
      dismiss(
          executor.id(),
          Status.ABORTED.withDescription(problem.get()),
          "it was refused, because " + problem.get());
      return;
    }
    registered.add(executor);
    reporter.registered(executor, slots.getOrDefault(executor.id(), provider.policy().slots()));
    if (executors.joined(executor.id()).isPresent()) {
      reporter.note(
          "Executor %s joined: pid %d, --cores %d."
              .formatted(executor.id(), executor.pid(), slots.get(executor.id())));
    }
    handle(new SchedulerEvent.ExecutorRegistered(executor.id()));
  }

  private void dismiss(String id, Status status, String reason) {
    executors.close(id, status);
    handle(new SchedulerEvent.ExecutorDismissed(id, reason));
  }

  void receive(ExecutorInfo sender, ExecutorMessage message) {
    handle(new SchedulerEvent.HeardFrom(sender.id()));
    executors.joined(sender.id()).ifPresent(joined -> joined.received(message));
    switch (message.getKindCase()) {
      case READY -> {
        if (remote) {
          paths.checkNewExecutor(
              sender.id(), problem -> loop.post(() -> register(sender, problem)));
        } else {
          register(sender, Optional.empty());
        }
      }
      case HEARTBEAT -> {
        message.getHeartbeat().getRunningList().forEach(this::advance);
        if (remote) {
          executors.send(
              sender.id(),
              DriverMessage.newBuilder().setHeard(message.getHeartbeat().getSentNanos()));
        }
      }
      case GOODBYE -> dismiss(sender.id(), Status.OK, "it was told to stop, and left");
      case PROBE_ANSWER -> paths.answered(message.getProbeAnswer());
      case EVENT -> reporter.pass(DriverMessages.decode(sender.id(), message.getEvent()));
      case COMMIT_REQUEST ->
          handle(
              new SchedulerEvent.CommitRequested(
                  sender.id(), DriverMessages.decode(message.getCommitRequest())));
      case SUCCESS -> {
        TaskSuccess success = message.getSuccess();
        advance(success.getProgress());
        handle(
            new SchedulerEvent.AttemptSucceeded(
                DriverMessages.decode(success.getProgress().getAttempt()), success.getOutput()));
      }
      case FAILURE ->
          handle(
              new SchedulerEvent.AttemptFailed(
                  DriverMessages.decode(message.getFailure().getAttempt()),
                  DriverMessages.decode(message.getFailure())));
      case REGISTER, KIND_NOT_SET ->
          throw new IllegalStateException(
              "Executor " + sender.id() + " sent " + message.getKindCase());
    }
  }

  private void advance(TaskProgress progress) {
    // A heartbeat can arrive after its job has ended, even after another has taken its stage.
    int partition = progress.getAttempt().getPartition();
    RunningJob job = jobs.get(progress.getAttempt().getStage());
    if (job != null && partition < job.tasks.size()) {
      job.progress.advance(partition, progress.getRows(), progress.getInputBytes());
    }
  }

  void start(String id) {
    try {
      track(id, provider.start(id));
    } catch (IOException | RuntimeException e) {
      String problem = e instanceof WriteException known ? known.getMessage() : e.toString();
      awaitExit(
          id,
          CompletableFuture.completedFuture(new ExecutorHandle.Exit("its launch failed", problem)));
    }
  }

  private void awaitExit(String id, CompletableFuture<ExecutorHandle.Exit> exit) {
    CompletableFuture<?> unused =
        exit.exceptionally(error -> new ExecutorHandle.Exit("it failed", error.toString()))
            .thenAccept(how -> loop.post(() -> exited(id, how)));
  }

  private void exited(String id, ExecutorHandle.Exit how) {
    executors.remove(id);
    paths.forget(id);
    boolean wasLast = slots.remove(id) != null && slots.isEmpty();
    handle(new SchedulerEvent.ExecutorExited(id, how.cause(), how.output()));
    if (wasLast && !jobs.isEmpty()) {
      reporter.note(
          "No executor is left. Waiting up to %s for another."
              .formatted(ExecutorPolicy.text(provider.policy().startTimeout())));
    }
  }
}
