package dev.writepath.driver.session;

import dev.writepath.driver.session.Phases.Phase;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteResult;
import dev.writepath.job.WriteResult.Status;
import dev.writepath.job.WriteResult.Written;
import java.io.IOException;
import java.util.List;

/** How a job ends: with its result, or with an error that says what state is left. */
final class JobCompletion {
  private final WriteJob job;
  private final Tally tally;
  private final Cancellation cancellation;

  JobCompletion(WriteJob job, Tally tally, Cancellation cancellation) {
    this.job = job;
    this.tally = tally;
    this.cancellation = cancellation;
  }

  WriteResult result(Status status) {
    return new WriteResult(
        status,
        job.protocolName(),
        job.committerName(),
        status == Status.COMMITTED ? tally.written : Written.NOTHING,
        tally.tasks,
        tally.attempts(),
        tally.phases.timings(),
        status == Status.FAILED ? 0 : tally.badRows,
        List.copyOf(tally.detected),
        tally.plan,
        List.copyOf(tally.skippedBatches));
  }

  /** Has {@code flow} tidy up if it had begun, and returns the error for the caller. */
  WriteException failure(Flow flow, Throwable cause) {
    WriteException error = tally.phases.current().explain(cause);
    Condition condition = error.condition();
    if (condition == Condition.COMMIT_STATE_UNKNOWN) {
      // Only the protocol knows what is left and how to settle it, and its message says so.
      return new JobFailedException(condition, error.getMessage(), error, result(Status.UNKNOWN));
    }
    boolean began = tally.phases.current() != Phase.PLANNING;
    String message = error.getMessage() + " " + (began ? stateLeft(flow, error) : untouched());
    if (condition == Condition.INTERRUPTED && !cancellation.isCancelled()) {
      // The caller interrupted the thread itself, and expects to find it so.
      Thread.currentThread().interrupt();
    }
    // Damaged input fails the job whether type inference or a task is the first to meet it.
    return began || condition.isInputDamage() || condition == Condition.EXECUTOR_START_FAILED
        ? new JobFailedException(condition, message, error, result(Status.FAILED))
        : new WriteException(condition, message, error);
  }

  private String untouched() {
    return tally.finishesAnother
        ? "This job wrote nothing of its own, and only went on with an earlier job's decided commit."
        : "Nothing was changed.";
  }

  private String stateLeft(Flow flow, WriteException error) {
    tally.savedBadRows.forEach(saved -> Failures.cleanUp(error, saved::discard));
    try {
      return job.act(() -> flow.afterFailure(error.condition()));
    } catch (IOException | RuntimeException e) {
      error.addSuppressed(e);
      return "The output could not be examined afterwards, so check it before you use it.";
    }
  }
}
