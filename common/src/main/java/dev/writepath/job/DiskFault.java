package dev.writepath.job;

import java.io.IOException;
import java.net.SocketException;
import java.nio.file.AccessDeniedException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A refusal by a disk or a store that lasts until a person mends it. */
public enum DiskFault {
  FULL(
      Condition.DISK_FULL,
      "The disk is full, or a quota or a limit on file size is reached. Make room, or write to another disk.",
      "No space left on device|Disk quota exceeded|File too large|quota.* is exceeded|\\[SQLITE_FULL"),
  READ_ONLY(
      Condition.READ_ONLY_DISK,
      "The disk is read-only. Mount it for writing, or write to another disk.",
      "Read-only file system"),
  DENIED(
      Condition.PERMISSION_DENIED,
      "This user lacks a permission there. Grant it, or name another path.",
      "Permission denied|Operation not permitted|\\[SQLITE_READONLY(_DIRECTORY)?]");

  private final Condition condition;
  private final String advice;

  /** Java tells most of the system's errors apart by their text alone. */
  private final Pattern reasons;

  DiskFault(Condition condition, String advice, String reasons) {
    this.condition = condition;
    this.advice = advice;
    this.reasons = Pattern.compile(reasons);
  }

  /** The fault behind a failure, if it is one of these. */
  public static Optional<DiskFault> of(Throwable failure) {
    return Failures.chain(failure).stream()
        .flatMap(cause -> Stream.of(values()).filter(fault -> fault.isShownBy(cause)))
        .findFirst();
  }

  /**
   * The error for {@code failure}, after a {@code headline} that says what could not be done where.
   */
  public WriteException explain(String headline, Throwable failure) {
    return condition.error(failure, "%s: %s. %s", headline, Failures.describe(failure), advice);
  }

  private boolean isShownBy(Throwable cause) {
    if (cause instanceof AccessDeniedException) {
      return this == DENIED;
    }
    // Other messages are not trusted: they may quote a row, or come from a socket.
    return cause instanceof IOException
        && !(cause instanceof SocketException)
        && reasons.matcher(String.valueOf(cause.getMessage())).find();
  }
}
