package dev.writepath.driver.cluster;

import dev.writepath.driver.scheduler.Effect;
import dev.writepath.driver.scheduler.ExecutorPolicy;
import dev.writepath.driver.scheduler.Scheduler;
import dev.writepath.driver.scheduler.SchedulerEvent;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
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
 * Stands between the scheduler and the world: messages, exits and the clock become its events, and
 * {@link Effects} carries out its answers. Runs on the event loop; the fields that {@link Cluster}
 * reads are safe for any thread.
 */
final class Dispatcher implements Connection.Listener {
  /** Starts the executor of a given id. */
  interface Starter {
    ExecutorHandle start(String id) throws IOException;
  }

  final Map<Integer, RunningJob> jobs = new ConcurrentHashMap<>();
  final List<ExecutorInfo> registered = new CopyOnWriteArrayList<>();

  final SharedPaths paths;

  /** The slots of each executor that has joined and not gone. */
  final Map<String, Integer> slots = new ConcurrentHashMap<>();

  /** Completes when the first executors have registered, or with the reason why they will not. */
  final CompletableFuture<Optional<WriteException>> ready = new CompletableFuture<>();

  private final ExecutorRegistry executors = new ExecutorRegistry();
  private final ExecutorPolicy policy;
  private final Admission admission;
  private final Gate gate;
  private final Scheduler scheduler;
  private final Starter starter;
  private final EventLoop loop;
  private final Reporter reporter;
  private final Effects effects;
  private long lastTick = System.nanoTime();

  Dispatcher(
      ExecutorPolicy policy,
      Admission admission,
      Starter starter,
      EventLoop loop,
      Consumer<Event> listener) {
    this.policy = policy;
    this.admission = admission;
    this.gate = new Gate(admission, executors, this);
    this.paths =
        new SharedPaths(
            (id, message) -> loop.post(() -> executors.send(id, message)), policy.startTimeout());
    this.scheduler = new Scheduler(policy);
    this.starter = starter;
    this.loop = loop;
    this.reporter = new Reporter(listener);
    this.effects = new Effects(jobs, executors, reporter, ready, this::start);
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

  /** Kills every executor, and waits for their end as long as for that of any other killed one. */
  void killExecutors() {
    paths.forgetAll();
    executors
        .killAll()
        .exceptionally(error -> null)
        .completeOnTimeout(null, policy.killTimeout().toNanos(), TimeUnit.NANOSECONDS)
        .join();
  }

  @Override
  public void onMessage(Connection connection, ExecutorMessage message) {
    Optional<ExecutorInfo> sender = executors.at(connection);
    if (sender.isPresent()) {
      handle(new SchedulerEvent.HeardFrom(sender.get().id()));
      executors.joined(sender.get().id()).ifPresent(joined -> joined.received(message));
      receive(sender.get(), message);
    } else {
      gate.answer(connection, message);
    }
  }

  @Override
  public void onDisconnect(Connection connection) {
    executors.at(connection).map(ExecutorInfo::id).ifPresent(this::disconnected);
  }

  void refused(String who, String why) {
    reporter.tell(Step.WARNING, "An executor %s was refused: %s.".formatted(who, why));
  }

  void note(String message) {
    reporter.tell(Step.NOTE, message);
  }

  /** Ends the streams of all executors, with a status that tells them what to do next. */
  void dismissAll(Status farewell) {
    executors.closeAll(farewell);
  }

  void hold(String id, ExecutorHandle handle) {
    executors.add(id, handle);
    awaitExit(id, handle.exit());
  }

  private void disconnected(String id) {
    executors.joined(id).ifPresent(JoinedExecutor::hungUp);
    handle(new SchedulerEvent.ExecutorDisconnected(id));
    // One that had not registered has no exit of its own to wait for.
    executors.joined(id).ifPresent(joined -> executors.kill(id));
  }

  private void register(ExecutorInfo executor, Optional<String> unfit) {
    if (unfit.isPresent()) {
      dismiss(
          executor.id(),
          Status.ABORTED.withDescription(unfit.get()),
          "it was refused, because " + unfit.get());
      return;
    }
    registered.add(executor);
    reporter.registered(executor);
    if (executors.joined(executor.id()).isPresent()) {
      note(
          "Executor %s joined: pid %d, --cores %d."
              .formatted(executor.id(), executor.pid(), slots.get(executor.id())));
    }
    handle(new SchedulerEvent.ExecutorRegistered(executor.id()));
  }

  private void dismiss(String id, Status status, String reason) {
    executors.close(id, status);
    handle(new SchedulerEvent.ExecutorDismissed(id, reason));
  }

  private void receive(ExecutorInfo sender, ExecutorMessage message) {
    switch (message.getKindCase()) {
      case READY -> {
        if (admission.isRemote()) {
          paths.vet(sender.id(), unfit -> loop.post(() -> register(sender, unfit)));
        } else {
          register(sender, Optional.empty());
        }
      }
      case HEARTBEAT -> {
        message.getHeartbeat().getRunningList().forEach(this::advance);
        if (admission.isRemote()) {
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

  private void start(String id) {
    try {
      hold(id, starter.start(id));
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
      note(
          "No executor is left. Waiting up to %s for another."
              .formatted(ExecutorPolicy.text(policy.startTimeout())));
    }
  }
}
