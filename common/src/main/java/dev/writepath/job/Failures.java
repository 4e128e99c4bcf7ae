package dev.writepath.job;

import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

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
    for (Throwable cause : chain(failure)) {
      if (text.indexOf(summary(cause)) < 0) {
        text.append(", caused by ").append(summary(cause));
      }
    }
    return text.toString();
  }

  /**
   * The error for a failure that the machine is to blame for, with its remedy.
   *
   * @param headline what could not be done, and where
   */
  public static Optional<WriteException> ofTheMachine(String headline, Throwable failure) {
    return TempFolder.explainNativeLibrary(failure)
        .or(() -> DiskFault.of(failure).map(fault -> fault.explain(headline, failure)));
  }

  /** Explains any failure. One that has no condition of its own gets {@code otherwise}. */
  public static WriteException explain(String headline, Throwable failure, Condition otherwise) {
    return ofTheMachine(headline, failure)
        .orElseGet(
            () ->
                new WriteException(otherwise, headline + ": " + describe(failure) + ".", failure));
  }

  /** A failure and its causes, which may form a ring. */
  static List<Throwable> chain(Throwable failure) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable cause = failure;
        cause != null && !chain.contains(cause);
        cause = cause.getCause()) {
      chain.add(cause);
    }
    return chain;
  }

  private static String summary(Throwable failure) {
    String name = failure.getClass().getSimpleName();
    String message = Objects.requireNonNullElse(failure.getMessage(), "").strip();
    return message.isEmpty() ? name : name + ": " + message.replaceFirst("\\.$", "");
  }
}
