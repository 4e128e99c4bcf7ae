package dev.writepath.driver.scheduler;

import dev.writepath.job.AttemptId;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets one attempt of each of a job's tasks commit: the first to ask.
 *
 * <p>Unlike in Spark, the holder of a grant may ask again and is granted again.
 */
final class OutputCommitCoordinator {
  private static final Logger LOG =
      LoggerFactory.getLogger("org.apache.spark.scheduler.OutputCommitCoordinator");

  private final Map<Integer, AttemptId> holders = new HashMap<>();

  /**
   * Decides, and logs in Spark's words. A stage has only its attempt 0 here.
   *
   * @param wanted false if the scheduler has given the attempt up
   */
  boolean canCommit(AttemptId attempt, boolean wanted) {
    AttemptId holder = holders.getOrDefault(attempt.partition(), attempt);
    if (!holder.equals(attempt)) {
      LOG.debug(
          "Commit denied for stage={}.0, partition={}: already committed by TaskIdentifier(0,{})",
          attempt.stage(),
          attempt.partition(),
          holder.number());
      return false;
    }
    if (!wanted) {
      LOG.info(
          "Commit denied for stage={}.0, partition={}: task attempt {} already marked as failed.",
          attempt.stage(),
          attempt.partition(),
          attempt.number());
      return false;
    }
    LOG.debug(
        "Commit allowed for stage={}.0, partition={}, task attempt {}",
        attempt.stage(),
        attempt.partition(),
        attempt.number());
    holders.put(attempt.partition(), attempt);
    return true;
  }

  boolean isHeldBy(AttemptId attempt) {
    return attempt.equals(holders.get(attempt.partition()));
  }

  boolean isHeldByAnother(AttemptId attempt) {
    return !holders.getOrDefault(attempt.partition(), attempt).equals(attempt);
  }

  /** Takes back the grant of an attempt that has ended without a result, if it held one. */
  void release(AttemptId attempt) {
    if (holders.remove(attempt.partition(), attempt)) {
      LOG.debug(
          "Authorized committer (attemptNumber={}, stage={}, partition={}) failed; clearing lock",
          attempt.number(),
          attempt.stage(),
          attempt.partition());
    }
  }
}
