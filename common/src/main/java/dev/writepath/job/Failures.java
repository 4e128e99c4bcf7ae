package dev.writepath.job;

import java.io.InterruptedIOException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;

/** What code needs to know about a failure before it explains it to a user. */
public final class Failures {
  private Failures() {}

  /**
   * Whether a failure on this attempt's thread is the doing of a kill.
   *
   * <p>The exception's class cannot tell: an interrupt surfaces under many, and a socket's timeout
   * is an {@link InterruptedIOException} too.
   */
  public static boolean isKill(TaskContext context) {
    try {
      context.checkNotKilled();
      return false;
    } catch (InterruptedIOException killed) {
      return true;
    }
  }

  /** A step of cleaning up. */
  @FunctionalInterface
  public interface CleanUp {
    void run() throws Exception;
  }

  /** Cleans up after {@code cause}. Never throws: a second failure must not hide the first. */
  public static void cleanUp(Throwable cause, CleanUp step) {
    // A kill interrupts the thread, and many stores refuse every call from an interrupted one.
    boolean interrupted = Thread.interrupted();
    try {
      step.run();
    } catch (InterruptedException e) {
      interrupted = true;
    } catch (Throwable e) {
      if (!e.equals(cause)) {
        cause.addSuppressed(e);
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** A failure and its causes as part of a sentence, leaving out causes that it already quotes. */
  public static String describe(Throwable failure) {
    StringBuilder text = new StringBuilder(summary(failure));
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Throwable cause = failure.getCause();
        cause != null && seen.add(cause);
        cause = cause.getCause()) {
      if (text.indexOf(summary(cause)) < 0) {
        text.append(", caused by ").append(summary(cause));
      }
    }
    return text.toString();
  }

  private static String summary(Throwable failure) {
    String name = failure.getClass().getSimpleName();
    String message = Objects.requireNonNullElse(failure.getMessage(), "").strip();
    return message.isEmpty() ? name : name + ": " + message.replaceFirst("\\.$", "");
  }
}
