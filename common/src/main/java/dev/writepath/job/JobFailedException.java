package dev.writepath.job;

/**
 * A write that was accepted and did not commit. Its message says what state the output is in.
 *
 * <p>Any other {@link WriteException} from a write is a refusal, after which nothing has changed.
 */
public final class JobFailedException extends WriteException {
  private static final long serialVersionUID = 1L;

  private final transient WriteResult result;

  public JobFailedException(
      Condition condition, String message, Throwable cause, WriteResult result) {
    super(condition, message, cause);
    this.result = result;
  }

  /** How far the job got. The status is {@code FAILED} or {@code UNKNOWN}. */
  public WriteResult result() {
    return result;
  }
}
