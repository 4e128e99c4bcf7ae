package dev.writepath.lab.sweep;

import dev.writepath.job.TaskContext;
import java.io.InterruptedIOException;

/** Holds each task of a job back until the driver has taken the commits of those before it. */
final class TaskOrder {
  /** A kill only sets a flag, so a waiting task has to poll it. */
  private static final long POLL_MILLIS = 50;

  private int nextPartition;

  synchronized void awaitTurn(TaskContext task) throws InterruptedIOException {
    try {
      while (task.attempt().partition() > nextPartition) {
        task.checkNotKilled();
        wait(POLL_MILLIS);
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("Attempt " + task.attempt() + " was killed.");
    }
  }

  synchronized void taskCommitted() {
    nextPartition++;
    notifyAll();
  }

  /** Lets every task through, for a job that is over. */
  synchronized void abandon() {
    nextPartition = Integer.MAX_VALUE / 2;
    notifyAll();
  }
}
