package dev.writepath.driver.scheduler;

import static java.util.Objects.requireNonNull;

import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.proto.TaskOutput;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns what happened into what to do about it: {@link SchedulerEvent}s in, {@link Effect}s out.
 *
 * <p>One thread calls it. The cost of an event does not grow with the number of tasks.
 */
public final class Scheduler {
  /** How often to send a {@link SchedulerEvent.Tick}. */
  public static final Duration TICK = Duration.ofMillis(50);

  /**
   * A longer gap between ticks means that the driver itself was paused. It could receive no
   * heartbeats, so that time does not count towards any timeout.
   */
  private static final long LONGEST_TICK_NANOS = 4 * TICK.toNanos();

  private final List<Effect> effects = new ArrayList<>();
  private final ExecutorPool pool;

  /** In order of submission. */
  private final Map<Integer, TaskSet> jobs = new LinkedHashMap<>();

  private final Map<AttemptId, Attempt> running = new HashMap<>();
  private long nextTaskId;
  private long now;

  public Scheduler(ExecutorPolicy policy) {
    this.pool = new ExecutorPool(policy, effects::add);
  }

  /** Returns what to do, in order. A slot that the event frees is filled in the same answer. */
  public List<Effect> handle(SchedulerEvent event) {
    event.applyTo(this);
    jobs.values().removeIf(TaskSet::tryToEnd);
    fillSlots();
    fillQueues();
    List<Effect> answer = List.copyOf(effects);
    effects.clear();
    return answer;
  }

  void onStarted() {
    pool.start(now);
  }

  void onOpened() {
    pool.open(now);
  }

  void onExecutorJoined(String id, int slots) {
    pool.join(id, slots, now);
  }

  void onExecutorDismissed(String id, String reason) {
    ExecutorState executor = pool.find(id);
    if (executor != null && executor.phase != ExecutorState.Phase.STOPPING) {
      executor.blameless = executor.isWorking();
      pool.stop(executor, reason, now);
    }
  }

  void onTick(long elapsedNanos) {
    now += Math.min(elapsedNanos, LONGEST_TICK_NANOS);
    speculate();
    for (ExecutorState executor : pool.enforceTimeouts(now)) {
      onExecutorExited(executor.id, "its connection ended", "");
    }
    Failure noExecutors = pool.checkJoinTimeout(!jobs.isEmpty(), now);
    if (noExecutors != null) {
      jobs.values().forEach(job -> job.abort(noExecutors, now));
    }
  }

  void onExecutorRegistered(String id) {
    pool.register(id, now);
  }

  void onHeardFrom(String id) {
    ExecutorState executor = pool.find(id);
    if (executor != null && executor.isWorking()) {
      executor.since = now;
    }
  }

  void onExecutorDisconnected(String id) {
    // One that is still starting is left to exit by itself, so that it can say what went wrong.
    ExecutorState executor = pool.find(id);
    if (executor != null && executor.isWorking()) {
      pool.stop(executor, null, now);
    }
  }

  /** Only here do a lost executor's grants pass on: until it has exited, it may be committing. */
  void onExecutorExited(String id, String cause, String output) {
    ExecutorState executor = pool.find(id);
    if (executor == null) {
      return;
    }
    Failure loss = pool.remove(executor, cause, output, now);
    executor.queued.forEach(queued -> jobOf(queued).takeBack(queued));
    for (Attempt attempt : List.copyOf(executor.attempts.values())) {
      freeSlot(attempt);
      if (executor.blameless) {
        jobOf(attempt).discard(attempt, loss.message());
      } else {
        jobOf(attempt).failed(attempt, loss, now);
      }
    }
    if (pool.isExhausted()) {
      Failure last = new Failure(loss.condition(), "No executor is left. " + loss.message());
      jobs.values().forEach(job -> job.abort(last, now));
    }
  }

  void onJobSubmitted(int stage, int tasks, JobPolicy policy) {
    jobs.put(stage, new TaskSet(stage, tasks, policy, effects::add));
    pool.renew(now);
  }

  void onJobCancelled(int stage) {
    TaskSet job = jobs.get(stage);
    if (job != null) {
      job.abort(new Failure(Condition.INTERRUPTED, "The job was cancelled."), now);
    }
  }

  void onCommitRequested(String executor, AttemptId id) {
    Attempt attempt = liveAttempt(id);
    if (attempt == null) {
      effects.add(new Effect.DenyCommit(executor, id, "the attempt was given up"));
    } else {
      jobOf(attempt).decideCommit(attempt);
    }
  }

  void onAttemptSucceeded(AttemptId id, TaskOutput output) {
    Attempt attempt = liveAttempt(id);
    if (attempt != null) {
      freeSlot(attempt);
      pool.forgetLosses();
      jobOf(attempt).succeeded(attempt, output, now);
      startQueued(attempt.executor);
    }
  }

  void onAttemptFailed(AttemptId id, Failure failure) {
    Attempt attempt = liveAttempt(id);
    if (attempt != null) {
      freeSlot(attempt);
      jobOf(attempt).failed(attempt, failure, now);
      startQueued(attempt.executor);
    }
  }

  /** Each slot goes to the job that runs the fewest attempts, so jobs get equal shares. */
  private void fillSlots() {
    while (true) {
      TaskSet neediest = null;
      for (TaskSet job : jobs.values()) {
        if (job.hasWaitingTask() && (neediest == null || job.goesBefore(neediest))) {
          neediest = job;
        }
      }
      ExecutorState executor = neediest == null ? null : pool.leastBusy(null);
      if (neediest == null || executor == null) {
        return;
      }
      takeSlot(neediest.launchNext(executor, nextTaskId++, now));
    }
  }

  /**
   * Spares short tasks the round trip between a result and the next launch. Only a job that runs
   * alone queues, or it could not end while one of its attempts waits behind another job's.
   */
  private void fillQueues() {
    if (jobs.size() != 1) {
      return;
    }
    TaskSet job = jobs.values().iterator().next();
    while (job.isWorthQueueing(pool.slots())) {
      ExecutorState executor = pool.withRoomInQueue();
      if (executor == null) {
        return;
      }
      executor.queued.add(job.queueNext(executor, nextTaskId++));
    }
  }

  /** A slot sends its result before it starts the next attempt, so this precedes its messages. */
  private void startQueued(ExecutorState executor) {
    AttemptId next = executor.queued.poll();
    if (next != null) {
      takeSlot(jobOf(next).start(next, executor, now));
    }
  }

  /** Waiting tasks took their slots after the last event, so copies get only those left over. */
  private void speculate() {
    for (TaskSet job : jobs.values()) {
      for (Attempt slow : job.slowAttempts(now)) {
        ExecutorState executor = pool.placeForCopy(slow);
        if (executor != null) {
          takeSlot(job.launchCopy(slow, executor, nextTaskId++, now));
        }
      }
    }
  }

  /** The attempt of that id, unless it has ended or its executor was given up. */
  private @Nullable Attempt liveAttempt(AttemptId id) {
    Attempt attempt = running.get(id);
    return attempt != null && attempt.executor.isWorking() ? attempt : null;
  }

  private void takeSlot(Attempt attempt) {
    running.put(attempt.id, attempt);
    attempt.executor.attempts.put(attempt.id, attempt);
  }

  private void freeSlot(Attempt attempt) {
    running.remove(attempt.id);
    attempt.executor.attempts.remove(attempt.id);
  }

  private TaskSet jobOf(Attempt attempt) {
    return jobOf(attempt.id);
  }

  private TaskSet jobOf(AttemptId attempt) {
    return requireNonNull(jobs.get(attempt.stage()));
  }
}
