package dev.writepath.job;

/** The driver gave the right to commit to another attempt. This does not count as a failure. */
public final class CommitDeniedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CommitDeniedException(AttemptId attempt) {
    super("Attempt " + attempt + " did not commit, because the driver did not authorize it.");
  }
}
