package dev.writepath.lab.trial;

import dev.writepath.job.Condition;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.WriteException;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.TrialWrite;
import java.util.Locale;

/** The write without a fault that precedes a protocol's trials. */
public final class ControlRun {
  private ControlRun() {}

  /**
   * Throws for a write that failed with no fault, because a protocol that never commits loses no
   * rows and would be called safe. Returns only if another mode than a plain append failed before
   * its commit, which means that the protocol lacks that mode.
   */
  public static void requireDeclined(Subject subject, TrialWrite.Mode mode, Throwable failure) {
    Condition condition = failure instanceof WriteException known ? known.condition() : null;
    boolean inCommit =
        condition == Condition.JOB_COMMIT_FAILED || condition == Condition.COMMIT_STATE_UNKNOWN;
    if (mode != TrialWrite.Mode.APPEND && !inCommit) {
      return;
    }
    if (!inCommit
        && failure instanceof WriteException refusal
        && !(refusal instanceof JobFailedException)) {
      throw refusal;
    }
    throw Condition.JOB_COMMIT_FAILED.error(
        failure,
        "%s cannot commit the lab's %s even with no fault, so it gets no verdicts. Mend this first: %s",
        subject.protocol(),
        mode.name().toLowerCase(Locale.ROOT).replace('_', ' '),
        failure instanceof WriteException ? failure.getMessage() : failure);
  }
}
