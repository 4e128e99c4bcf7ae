package dev.writepath.driver.scheduler;

import dev.writepath.job.AttemptId;
import java.util.HashMap;
import java.util.Map;

/**
 * Lets one attempt of each of a job's tasks commit: the first to ask.
 *
 * <p>Unlike Spark's, it grants the holder again if it asks again, so the request is safe to repeat.
 */
final class OutputCommitCoordinator {
  private final Map<Integer, AttemptId> holders = new HashMap<>();

  boolean canCommit(AttemptId attempt) {
    return holders.computeIfAbsent(attempt.partition(), partition -> attempt).equals(attempt);
  }

  boolean isHeldByAnother(AttemptId attempt) {
    return !holders.getOrDefault(attempt.partition(), attempt).equals(attempt);
  }

  /** Takes back the grant of an attempt that has ended, if it held one. */
  void release(AttemptId attempt) {
    holders.remove(attempt.partition(), attempt);
  }
}
