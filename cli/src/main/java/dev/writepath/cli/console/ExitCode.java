package dev.writepath.cli.console;

import dev.writepath.job.Condition;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteResult;

/** What the process tells its caller. */
public final class ExitCode {
  public static final int DONE = 0;
  public static final int FAILED = 1;
  public static final int REFUSED = 2;
  public static final int UNKNOWN = 3;
  public static final int INTERRUPTED = 130;

  private ExitCode() {}

  public static int of(WriteException error) {
    if (error instanceof JobFailedException failed
        && failed.result().status() == WriteResult.Status.UNKNOWN) {
      return UNKNOWN;
    }
    if (error.condition() == Condition.INTERRUPTED) {
      return INTERRUPTED;
    }
    return error instanceof JobFailedException
            || error.condition() == Condition.INTERNAL_ERROR
            || error.condition() == Condition.DRIVER_LOST
        ? FAILED
        : REFUSED;
  }
}
