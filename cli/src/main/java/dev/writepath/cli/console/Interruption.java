package dev.writepath.cli.console;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ctrl-C, for work that is stopped by interrupting its thread.
 *
 * <p>The interrupt alone will not do: libraries swallow one that comes while they start, or fail
 * with an error that does not name it. So it is also remembered, for the work to {@link #check}.
 */
public final class Interruption {
  private final String subject;
  private boolean happened;
  private @Nullable Thread worker;

  /** {@code subject} begins the error's sentence, as "The lab" does. */
  public Interruption(String subject) {
    this.subject = subject;
  }

  /** Stops the work, from any thread. */
  public synchronized void signal() {
    happened = true;
    if (worker != null) {
      worker.interrupt();
    }
  }

  public synchronized boolean happened() {
    return happened;
  }

  /** Throws if the signal has come. */
  public void check() {
    if (happened()) {
      throw new WriteException(Condition.INTERRUPTED, subject + " was interrupted.");
    }
  }

  /** Runs {@code work}, which the signal interrupts. What the caller does next is left in peace. */
  public <T> T during(Supplier<T> work) {
    synchronized (this) {
      check();
      worker = Thread.currentThread();
    }
    try {
      return work.get();
    } catch (RuntimeException | LinkageError e) {
      if (!happened() || is(Condition.INTERRUPTED, e)) {
        throw e;
      }
      // The user has to hear of a folder that could not be removed.
      String aftermath = is(Condition.STORE_ERROR, e) ? " " + e.getMessage() : "";
      throw new WriteException(Condition.INTERRUPTED, subject + " was interrupted." + aftermath, e);
    } finally {
      synchronized (this) {
        worker = null;
        happened |= Thread.interrupted();
      }
    }
  }

  private static boolean is(Condition condition, Throwable error) {
    return error instanceof WriteException known && known.condition() == condition;
  }
}
