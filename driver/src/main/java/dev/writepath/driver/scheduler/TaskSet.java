package dev.writepath.driver.scheduler;

import dev.writepath.job.AttemptId;
import dev.writepath.proto.TaskOutput;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tasks of one job: which wait, which run, and what the end of an attempt means for them. */
final class TaskSet {
  /** Only tasks this short gain from queueing. A task queued behind a long one would start late. */
  private static final long QUICK_NANOS = 2 * Scheduler.TICK.toNanos();

  private static final int QUICK_TASKS_BEFORE_QUEUEING = 16;
  private static final String ABORTING = "the job is being aborted";

  private final int stage;
  private final JobPolicy policy;
  private final Consumer<Effect> effects;
  private final Speculation speculation;
  private final OutputCommitCoordinator coordinator = new OutputCommitCoordinator();
  private final List<Task> tasks = new ArrayList<>();
  private final Deque<Task> waiting = new ArrayDeque<>();
  private final Set<Attempt> running = new LinkedHashSet<>();
  private long lastTaskId = -1;
  private int unfinished;
  private int quickInARow;
  private @Nullable Failure failure;

  TaskSet(int stage, int size, JobPolicy policy, Consumer<Effect> effects) {
    this.stage = stage;
    this.policy = policy;
    this.effects = effects;
    this.speculation = new Speculation(policy, size);
    this.unfinished = size;
    for (int partition = 0; partition < size; partition++) {
      tasks.add(new Task(partition));
    }
    waiting.addAll(tasks);
  }

  boolean hasWaitingTask() {
    return !waiting.isEmpty();
  }

  /**
   * Of two jobs that run as many attempts, the one that has waited longer for a slot goes first.
   */
  boolean goesBefore(TaskSet other) {
    return running.size() == other.running.size()
        ? lastTaskId < other.lastTaskId
        : running.size() < other.running.size();
  }

  Attempt launchNext(ExecutorState executor, long taskId, long now) {
    return launch(waiting.remove(), executor, taskId, now);
  }

  /**
   * Whether to send the next task ahead of a free slot. The last tasks are not queued, so that they
   * take whichever slot is free first. Nor is a retry: if it crashes its executor, the failure must
   * count against it. Nor are tasks of a job with speculation, since they could wait behind a
   * straggler.
   */
  boolean isWorthQueueing(int clusterSlots) {
    return quickInARow >= QUICK_TASKS_BEFORE_QUEUEING
        && !policy.speculation()
        && waiting.size() > clusterSlots
        && waiting.element().launched == 0;
  }

  AttemptId queueNext(ExecutorState executor, long taskId) {
    AttemptId id = nextAttempt(waiting.remove(), taskId);
    effects.accept(new Effect.QueueTask(executor.id, id));
    return id;
  }

  /** A queued attempt has taken a slot. */
  Attempt start(AttemptId queued, ExecutorState executor, long now) {
    Attempt attempt = track(new Attempt(queued, executor, now));
    effects.accept(new Effect.ReportStart(executor.id, queued));
    if (failure != null) {
      kill(attempt, ABORTING, now);
    }
    return attempt;
  }

  /** A queued attempt's executor is gone. It may have started, so its id is not reused. */
  void takeBack(AttemptId queued) {
    if (failure == null) {
      retry(tasks.get(queued.partition()));
    }
  }

  Attempt launchCopy(Attempt slow, ExecutorState executor, long taskId, long now) {
    slow.copied = true;
    return launch(taskOf(slow), executor, taskId, now);
  }

  /** The attempts that deserve a speculative copy. That of a grant's holder could not commit. */
  List<Attempt> slowAttempts(long now) {
    OptionalLong limit = speculation.check(now);
    if (limit.isEmpty()) {
      return List.of();
    }
    return running.stream()
        .filter(attempt -> attempt.isWanted() && !attempt.copied)
        .filter(attempt -> taskOf(attempt).running.size() == 1)
        .filter(attempt -> !coordinator.isHeldBy(attempt.id))
        .filter(attempt -> now - attempt.launchedAt > limit.getAsLong())
        .toList();
  }

  void decideCommit(Attempt attempt) {
    String executor = attempt.executor.id;
    if (coordinator.canCommit(attempt.id, attempt.isWanted())) {
      effects.accept(new Effect.GrantCommit(executor, attempt.id));
      return;
    }
    if (attempt.isWanted()) {
      attempt.state = Attempt.State.DENIED;
    }
    effects.accept(new Effect.DenyCommit(executor, attempt.id, whyUnwanted(attempt)));
  }

  void succeeded(Attempt attempt, TaskOutput output, long now) {
    // An attempt with nothing to commit succeeds without asking. If another holds the grant, that
    // one may be committing its files, and only its own message names them.
    if (!attempt.isWanted() || coordinator.isHeldByAnother(attempt.id)) {
      discard(attempt, whyUnwanted(attempt));
      return;
    }
    taskOf(attempt).finished = true;
    Task task = end(attempt);
    unfinished--;
    quickInARow = now - attempt.launchedAt <= QUICK_NANOS ? quickInARow + 1 : 0;
    speculation.taskFinished(now - attempt.launchedAt);
    effects.accept(new Effect.AcceptResult(attempt.executor.id, attempt.id, output));
    for (Attempt twin : task.running) {
      kill(twin, "attempt " + attempt.id + " succeeded", now);
    }
  }

  void failed(Attempt attempt, Failure cause, long now) {
    if (!attempt.isWanted()) {
      discard(attempt, whyUnwanted(attempt));
      return;
    }
    Task task = end(attempt);
    task.failures++;
    effects.accept(
        new Effect.DiscardAttempt(attempt.executor.id, attempt.id, cause.message(), true));
    if (cause.condition().isRetryable() && task.failures < policy.maxFailures()) {
      retry(task);
      return;
    }
    String message =
        "Task %d failed after %d attempt%s: %s"
            .formatted(
                task.partition, task.launched, task.launched == 1 ? "" : "s", cause.message());
    abort(new Failure(cause.condition(), message, cause.stackTrace()), now);
  }

  /** Ends an attempt that gave no result through no fault of its task. */
  void discard(Attempt attempt, String reason) {
    Task task = end(attempt);
    effects.accept(new Effect.DiscardAttempt(attempt.executor.id, attempt.id, reason, false));
    if (attempt.isWanted()) {
      retry(task);
    }
  }

  /** Fails the job, unless its outcome is settled. It ends once its attempts have. */
  void abort(Failure cause, long now) {
    if (isSettled()) {
      return;
    }
    failure = cause;
    waiting.clear();
    for (Attempt attempt : running) {
      kill(attempt, ABORTING, now);
    }
  }

  /** Ends the job if nothing is left to wait for, and says whether it did. */
  boolean tryToEnd() {
    if (!isSettled() || !running.isEmpty()) {
      return false;
    }
    effects.accept(new Effect.EndJob(stage, failure));
    return true;
  }

  private boolean isSettled() {
    return failure != null || unfinished == 0;
  }

  private Attempt launch(Task task, ExecutorState executor, long taskId, long now) {
    AttemptId id = nextAttempt(task, taskId);
    effects.accept(new Effect.LaunchTask(executor.id, id, task.hasWantedAttempt()));
    return track(new Attempt(id, executor, now));
  }

  private AttemptId nextAttempt(Task task, long taskId) {
    lastTaskId = taskId;
    return new AttemptId(stage, task.partition, task.launched++, taskId);
  }

  private Attempt track(Attempt attempt) {
    taskOf(attempt).running.add(attempt);
    running.add(attempt);
    return attempt;
  }

  private Task end(Attempt attempt) {
    Task task = taskOf(attempt);
    task.running.remove(attempt);
    running.remove(attempt);
    if (!task.finished) {
      coordinator.release(attempt.id);
    }
    return task;
  }

  /** A retry goes first, so that a job which is going to fail does so early. */
  private void retry(Task task) {
    if (!task.hasWantedAttempt()) {
      waiting.addFirst(task);
    }
  }

  private void kill(Attempt attempt, String reason, long now) {
    if (attempt.state != Attempt.State.KILLED) {
      attempt.state = Attempt.State.KILLED;
      attempt.killedAt = now;
      effects.accept(new Effect.KillTask(attempt.executor.id, attempt.id, reason));
    }
  }

  private String whyUnwanted(Attempt attempt) {
    if (taskOf(attempt).finished) {
      return "another attempt succeeded";
    }
    return failure == null ? "another attempt was granted the commit" : ABORTING;
  }

  private Task taskOf(Attempt attempt) {
    return tasks.get(attempt.id.partition());
  }

  private static final class Task {
    final int partition;
    final List<Attempt> running = new ArrayList<>(0);
    int launched;
    int failures;
    boolean finished;

    Task(int partition) {
      this.partition = partition;
    }

    boolean hasWantedAttempt() {
      return running.stream().anyMatch(Attempt::isWanted);
    }
  }
}
