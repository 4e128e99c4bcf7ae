package dev.writepath.driver.session;

import dev.writepath.job.Condition;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.WriteException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Whether the jobs behind one result may take their types from a sample, and what waits for those
 * types to be checked. Used by one thread.
 */
final class Sampling {
  /** What a task can meet in a row, and would not under other types. */
  private static final Set<Condition> OF_A_ROW =
      EnumSet.of(
          Condition.MALFORMED_RECORD_IN_PARSING,
          Condition.VALUE_DOES_NOT_FIT,
          Condition.INVALID_PARTITION_VALUE,
          Condition.UNABLE_TO_INFER_SCHEMA,
          Condition.TASK_WRITE_FAILED);

  private final boolean isAllowed;
  private final List<Runnable> heldWarnings = new ArrayList<>();
  private boolean isUnchecked;

  Sampling(boolean isAllowed) {
    this.isAllowed = isAllowed;
  }

  boolean isAllowed() {
    return isAllowed;
  }

  boolean isUnchecked() {
    return isUnchecked;
  }

  void begin() {
    isUnchecked = true;
  }

  /**
   * Holds a warning back while the types are unchecked, since it may be untrue of the real ones.
   */
  void warn(Runnable warning) {
    if (isUnchecked) {
      heldWarnings.add(warning);
    } else {
      warning.run();
    }
  }

  /** The job will not start again, so its warnings stand. */
  void end() {
    isUnchecked = false;
    heldWarnings.forEach(Runnable::run);
    heldWarnings.clear();
  }

  /** Whether the job might have ended otherwise after a survey of the whole input. */
  boolean mayHaveCaused(WriteException error) {
    boolean isRefusal =
        !(error instanceof JobFailedException) && error.condition() != Condition.INTERRUPTED;
    return isUnchecked && (isRefusal || OF_A_ROW.contains(error.condition()));
  }
}
