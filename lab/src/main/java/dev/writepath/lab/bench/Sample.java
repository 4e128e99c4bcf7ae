package dev.writepath.lab.bench;

import java.util.Map;

/**
 * One timed round: a write by each writer. Times are in seconds, and those of the three phases are
 * means over the jobs that committed.
 *
 * @param setup planning and setting the job up, without any wait for executors
 * @param commit the job commit, and for a table the transaction's too
 * @param storeCallsByPhase for each of {@code setup}, {@code tasks}, {@code taskCommit} and {@code
 *     commit}, how many calls of each kind all the jobs made
 * @param seconds the whole round, on executors that are already running
 * @param commits how many of its jobs committed
 */
public record Sample(
    double setup,
    double tasks,
    double commit,
    Map<String, Map<String, Long>> storeCallsByPhase,
    double seconds,
    int commits) {

  /** A saved sample that has no {@code seconds} is one write. */
  public Sample {
    if (seconds == 0) {
      seconds = setup + tasks + commit;
      commits = 1;
    }
  }

  /** The whole of a write, on executors that are already running. */
  public double job() {
    return setup + tasks + commit;
  }
}
