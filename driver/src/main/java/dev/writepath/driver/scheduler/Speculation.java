package dev.writepath.driver.scheduler;

import java.util.Comparator;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;

/** Tells from a job's finished tasks how long an attempt may run before it counts as slow. */
final class Speculation {
  private final JobPolicy policy;
  private final int tasksNeeded;

  // The two halves of the times seen. The median is the least of the slower half.
  private final Queue<Long> faster = new PriorityQueue<>(Comparator.reverseOrder());
  private final Queue<Long> slower = new PriorityQueue<>();

  private long lastCheck;

  Speculation(JobPolicy policy, int tasks) {
    this.policy = policy;
    this.tasksNeeded = Math.max(1, (int) (policy.quantile() * tasks));
  }

  void taskFinished(long nanos) {
    if (!policy.speculation()) {
      return;
    }
    faster.add(nanos);
    slower.add(faster.remove());
    if (slower.size() > faster.size() + 1) {
      faster.add(slower.remove());
    }
  }

  /** The time above which an attempt is slow, if a check is due and enough tasks have finished. */
  OptionalLong check(long now) {
    if (faster.size() + slower.size() < tasksNeeded
        || now - lastCheck < policy.speculationInterval().toNanos()) {
      return OptionalLong.empty();
    }
    lastCheck = now;
    long multiple = (long) (policy.multiplier() * slower.element());
    return OptionalLong.of(Math.max(multiple, policy.minRuntime().toNanos()));
  }
}
