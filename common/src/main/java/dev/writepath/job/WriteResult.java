package dev.writepath.job;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * How a write ended.
 *
 * @param protocol the preset that the job's settings amount to, or else a class name
 * @param committer the class of the Hadoop committer that ran, if one did
 * @param written what was committed; all zero unless the status is {@code COMMITTED}
 * @param attempts how many attempts were launched, counting retries and speculative ones
 * @param badRows how many rows were saved aside, since they could not be read
 * @param detected what was found out about the input and not given, a short phrase each
 * @param plan present after a dry run, whose status is {@code SKIPPED}
 * @param skippedBatches the batch id of each write that was skipped, since its output had that id
 */
public record WriteResult(
    Status status,
    String protocol,
    Optional<String> committer,
    Written written,
    int tasks,
    int attempts,
    Timings timings,
    long badRows,
    List<String> detected,
    Optional<WritePlan> plan,
    List<String> skippedBatches) {

  /** The ways a write can end. */
  public enum Status {
    COMMITTED,
    /** There was nothing to do, as when the mode is {@code ignore} and the output exists. */
    SKIPPED,
    FAILED,
    /** The commit may have taken effect. Nothing was deleted. */
    UNKNOWN
  }

  /** An amount of output. */
  public record Written(long rows, long files, long bytes) {
    public static final Written NOTHING = new Written(0, 0, 0);

    public Written plus(Written other) {
      return new Written(rows + other.rows, files + other.files, bytes + other.bytes);
    }
  }

  /**
   * Where the time went.
   *
   * @param startup planning, waiting for executors, and setting the job up
   */
  public record Timings(Duration startup, Duration tasks, Duration commit) {
    public Duration total() {
      return startup.plus(tasks).plus(commit);
    }
  }
}
