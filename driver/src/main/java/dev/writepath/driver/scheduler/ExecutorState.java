package dev.writepath.driver.scheduler;

import dev.writepath.job.AttemptId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the scheduler knows of an executor that has not exited. */
final class ExecutorState {
  enum Phase {
    STARTING,
    WORKING,
    /** Killed. Its messages are ignored, but it may still be writing. */
    STOPPING
  }

  final String id;
  final int slots;
  final Map<AttemptId, Attempt> attempts = new LinkedHashMap<>();

  /** Sent before a slot was free. The executor starts them in this order, as attempts end. */
  final Deque<AttemptId> queued = new ArrayDeque<>();

  Phase phase = Phase.STARTING;
  boolean registered;

  /** When its phase began or, while it works, when it was last heard from. */
  long since;

  /** Why the driver stopped it, which says more than the exit code of a kill. */
  @Nullable String stopReason;

  /** Its tasks get no failure: it left by choice, or a killed attempt on it would not end. */
  boolean blameless;

  ExecutorState(String id, int slots, long now) {
    this.slots = slots;
    this.id = id;
    this.since = now;
  }

  int freeSlots() {
    return slots - attempts.size();
  }

  boolean isWorking() {
    return phase == Phase.WORKING;
  }
}
