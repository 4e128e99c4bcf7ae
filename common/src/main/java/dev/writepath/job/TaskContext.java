package dev.writepath.job;

import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Optional;

/** What a running attempt may ask of its executor. Used on the attempt's own thread. */
public interface TaskContext {
  /** The context of the attempt that this thread runs, or empty outside a task. */
  static Optional<TaskContext> current() {
    return Optional.ofNullable(CurrentTask.CONTEXT.get());
  }

  /** Runs {@code body} with this as the thread's {@link #current} context. */
  default <T> T runAsCurrent(IoCallable<T> body) throws IOException {
    CurrentTask.CONTEXT.set(this);
    try {
      return body.call();
    } finally {
      CurrentTask.CONTEXT.remove();
    }
  }

  AttemptId attempt();

  /** Asks the driver's OutputCommitCoordinator, and waits for its answer. Safe to ask again. */
  boolean canCommit() throws IOException;

  /**
   * Returns unless the driver has called this attempt off. Long loops call it once per batch.
   *
   * @throws InterruptedIOException if it has
   */
  void checkNotKilled() throws InterruptedIOException;

  /** Says how far the attempt has read, in all. The next heartbeat carries it to the driver. */
  void reportProgress(long rows, long inputBytes);

  /** How many bytes of rows this attempt may buffer before it has to spill or flush. */
  long memoryBudget();

  /** Whether the executor has a slot without a task, whose core this attempt may use meanwhile. */
  default boolean hasIdleSlot() {
    return false;
  }

  /** A local folder for spills, created on first use and removed when the attempt ends. */
  Path scratchFolder() throws IOException;
}
