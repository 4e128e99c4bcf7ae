package dev.writepath.driver.session;

import dev.writepath.job.Condition;
import dev.writepath.job.JobStage;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Interrupts a session's jobs, but only while they wait for executors.
 *
 * <p>An interrupt at any other time would land in a protocol call, and break a commit or an abort
 * halfway.
 */
public final class Cancellation {
  private final Set<Thread> waiting = new HashSet<>();
  private boolean cancelled;
  private volatile @Nullable Phases latest;

  /** A wait that ends when its thread is interrupted. */
  @FunctionalInterface
  public interface Wait {
    void run() throws IOException, InterruptedException;
  }

  public synchronized void cancel() {
    cancelled = true;
    waiting.forEach(Thread::interrupt);
  }

  /** The stage of the job that began last. Never blocks. */
  public JobStage stage() {
    Phases phases = latest;
    return switch (phases == null ? Phases.Phase.PLANNING : phases.current()) {
      case PLANNING -> JobStage.PLANNING;
      case SETUP, TASKS -> JobStage.WRITING;
      case COMMIT -> JobStage.COMMITTING;
    };
  }

  void watch(Phases phases) {
    latest = phases;
  }

  synchronized boolean isCancelled() {
    return cancelled;
  }

  /**
   * Waits, unless cancelled first or meanwhile.
   *
   * @throws WriteException if so, with the thread's interrupt cleared so that it can clean up
   */
  public void await(Wait wait) throws IOException {
    enter();
    try {
      wait.run();
    } catch (InterruptedException e) {
      throw interrupted(e);
    } finally {
      leave();
    }
  }

  private synchronized void enter() {
    if (cancelled) {
      throw interrupted(null);
    }
    waiting.add(Thread.currentThread());
  }

  private synchronized void leave() {
    waiting.remove(Thread.currentThread());
    if (Thread.interrupted() || cancelled) {
      throw interrupted(null);
    }
  }

  private static WriteException interrupted(@Nullable InterruptedException cause) {
    return Condition.INTERRUPTED.error(cause, "The write was interrupted.");
  }
}
