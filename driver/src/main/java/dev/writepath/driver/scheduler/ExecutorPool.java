package dev.writepath.driver.scheduler;

import dev.writepath.driver.scheduler.ExecutorState.Phase;
import dev.writepath.job.Condition;
import dev.writepath.job.Setting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the wanted number of executors: starts them, gives up on them and replaces them. An open
 * pool starts none, and takes those that join.
 */
final class ExecutorPool {
  private final ExecutorPolicy policy;
  private final Consumer<Effect> effects;
  private final Map<String, ExecutorState> executors = new LinkedHashMap<>();

  /** The initial executors that have not registered yet. Emptied once readiness is reported. */
  private final Set<String> awaited = new HashSet<>();

  private int started;
  private int lossesInARow;
  private boolean anyRegistered;
  private boolean open;

  /** Whether an open pool is still waiting for its initial executors. */
  private boolean awaitingFirstJoins;

  /** Since when an open pool has been waiting for executors, if it is. */
  private long waitingSince;

  ExecutorPool(ExecutorPolicy policy, Consumer<Effect> effects) {
    this.policy = policy;
    this.effects = effects;
  }

  void start(long now) {
    fill(now);
    awaited.addAll(executors.keySet());
  }

  void open(long now) {
    open = true;
    awaitingFirstJoins = true;
    waitingSince = now;
  }

  void join(String id, int slots, long now) {
    executors.put(id, new ExecutorState(id, slots, now));
  }

  /** Why the jobs of an open pool must fail, once it has waited too long for an executor. */
  @Nullable Failure checkJoinTimeout(boolean hasJobs, long now) {
    if (!open) {
      return null;
    }
    if (!awaitingFirstJoins && (!hasJobs || working() > 0)) {
      waitingSince = now;
    }
    if (now - waitingSince <= policy.startTimeout().toNanos()) {
      return null;
    }
    String limit = late("within", policy.startTimeout(), ExecutorPolicy.START_TIMEOUT);
    if (!awaitingFirstJoins) {
      return new Failure(
          Condition.EXECUTOR_LOST, "No executor is left, and none joined %s.".formatted(limit));
    }
    awaitingFirstJoins = false;
    waitingSince = now;
    String message =
        "Only %d of %d executors joined %s. Start them with 'writepath executor', or lower --executors."
            .formatted(working(), policy.executors(), limit);
    effects.accept(new Effect.ReportReady(new Failure(Condition.EXECUTOR_START_FAILED, message)));
    return null;
  }

  /** A new job gets a full pool, even if earlier jobs lost their executors. */
  void renew(long now) {
    forgetLosses();
    fill(now);
  }

  void forgetLosses() {
    lossesInARow = 0;
  }

  @Nullable ExecutorState find(String id) {
    return executors.get(id);
  }

  /** Whether no executor is left, and none can come. */
  boolean isExhausted() {
    return executors.isEmpty() && !open;
  }

  void register(String id, long now) {
    ExecutorState executor = executors.get(id);
    if (executor == null || executor.phase != Phase.STARTING) {
      return;
    }
    executor.phase = Phase.WORKING;
    executor.registered = true;
    anyRegistered = true;
    executor.since = now;
    if (awaitingFirstJoins
        ? working() >= policy.executors()
        : awaited.remove(id) && awaited.isEmpty()) {
      awaitingFirstJoins = false;
      effects.accept(new Effect.ReportReady(null));
    }
  }

  /** The working executor with the most free slots, other than {@code avoided}, if any has one. */
  @Nullable ExecutorState leastBusy(@Nullable ExecutorState avoided) {
    ExecutorState best = null;
    int most = 0;
    for (ExecutorState executor : executors.values()) {
      if (executor.isWorking() && !executor.equals(avoided) && executor.freeSlots() > most) {
        best = executor;
        most = executor.freeSlots();
      }
    }
    return best;
  }

  /** A working executor that has fewer attempts queued than it has slots, if there is one. */
  @Nullable ExecutorState withRoomInQueue() {
    for (ExecutorState executor : executors.values()) {
      if (executor.isWorking() && executor.queued.size() < executor.slots) {
        return executor;
      }
    }
    return null;
  }

  int slots() {
    if (!open) {
      return policy.executors() * policy.slots();
    }
    return executors.values().stream().mapToInt(executor -> executor.slots).sum();
  }

  /** Where to copy a slow attempt. Its executor may be why it is slow, so another is preferred. */
  @Nullable ExecutorState placeForCopy(Attempt slow) {
    return leastBusy(executors.size() > 1 ? slow.executor : null);
  }

  void stop(ExecutorState executor, @Nullable String reason, long now) {
    executor.phase = Phase.STOPPING;
    executor.since = now;
    executor.stopReason = reason;
    effects.accept(new Effect.StopExecutor(executor.id));
  }

  /** Stops the executors whose time is up, and returns those that a kill did not end in time. */
  List<ExecutorState> enforceTimeouts(long now) {
    List<ExecutorState> unkillable = new ArrayList<>();
    for (ExecutorState executor : executors.values()) {
      long waited = now - executor.since;
      switch (executor.phase) {
        case STARTING -> {
          if (waited > policy.startTimeout().toNanos()) {
            stop(
                executor,
                late(
                    "it did not register within",
                    policy.startTimeout(),
                    ExecutorPolicy.START_TIMEOUT),
                now);
          }
        }
        case WORKING -> checkLiveness(executor, now);
        case STOPPING -> {
          // A joined executor cannot be killed. Its exit is reported once it can no longer write.
          if (!open && waited > policy.killTimeout().toNanos()) {
            unkillable.add(executor);
          }
        }
      }
    }
    return unkillable;
  }

  /** Forgets an executor that has exited, replaces it if allowed, and returns why it was lost. */
  Failure remove(ExecutorState executor, String exitCause, String output, long now) {
    executors.remove(executor.id);
    String reason = executor.stopReason == null ? exitCause : executor.stopReason;
    effects.accept(new Effect.ReportLoss(executor.id, reason));
    Failure failure =
        executor.registered
            ? new Failure(
                Condition.EXECUTOR_LOST, "Executor %s was lost: %s.".formatted(executor.id, reason))
            : startFailure(executor.id, reason, output);
    if (awaited.contains(executor.id)) {
      awaited.clear();
      effects.accept(new Effect.ReportReady(failure));
    }
    if (!executor.blameless) {
      lossesInARow++;
    }
    // If none has ever registered, the settings are probably wrong and a replacement would fail
    // too.
    if (anyRegistered && lossesInARow < policy.maxLosses()) {
      fill(now);
    }
    return failure;
  }

  private long working() {
    return executors.values().stream().filter(ExecutorState::isWorking).count();
  }

  private void checkLiveness(ExecutorState executor, long now) {
    if (now - executor.since > policy.silenceTimeout().toNanos()) {
      stop(
          executor,
          late("it sent no heartbeat for", policy.silenceTimeout(), ExecutorPolicy.SILENCE_TIMEOUT),
          now);
      return;
    }
    for (Attempt attempt : executor.attempts.values()) {
      if (attempt.state == Attempt.State.KILLED
          && now - attempt.killedAt > policy.killTimeout().toNanos()) {
        executor.blameless = true;
        String what = "its killed attempt %s did not end within".formatted(attempt.id);
        stop(executor, late(what, policy.killTimeout(), ExecutorPolicy.KILL_TIMEOUT), now);
        return;
      }
    }
  }

  private void fill(long now) {
    while (!open && executors.size() < policy.executors()) {
      String id = Integer.toString(++started);
      executors.put(id, new ExecutorState(id, policy.slots(), now));
      effects.accept(new Effect.StartExecutor(id));
    }
  }

  private static String late(String what, Duration limit, Setting<Duration> setting) {
    return "%s %s (%s)".formatted(what, ExecutorPolicy.text(limit), setting.key());
  }

  private static Failure startFailure(String id, String reason, String output) {
    String lastOutput = output.isBlank() ? " " : " Its last output was:\n" + output.indent(2);
    return new Failure(
        Condition.EXECUTOR_START_FAILED,
        "Executor %s could not start: %s.%sCheck --executor-memory, --jars and spark.executor.extraJavaOptions."
            .formatted(id, reason, lastOutput));
  }
}
