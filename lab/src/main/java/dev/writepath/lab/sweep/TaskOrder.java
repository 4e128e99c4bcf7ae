package dev.writepath.lab.sweep;

import dev.writepath.job.AttemptId;
import dev.writepath.job.TaskContext;
import java.io.InterruptedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Holds each task of a job back until the driver has taken the commits of those before it. */
final class TaskOrder {
  /** A kill only sets a flag, so a waiting task has to poll it. */
  private static final long POLL_MILLIS = 50;

  private int nextPartition;

  /** The tasks of a first stage commit nothing, so there the order goes by their success. */
  private final Set<Integer> stagesThatCommit = new HashSet<>();

  private final Map<Integer, Integer> succeeded = new HashMap<>();

  synchronized void awaitTurn(TaskContext task) throws InterruptedIOException {
    try {
      while (task.attempt().partition()
          > nextPartition + succeeded.getOrDefault(task.attempt().stage(), 0)) {
        task.checkNotKilled();
        wait(POLL_MILLIS);
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("Attempt " + task.attempt() + " was killed.");
    }
  }

  synchronized void taskSetUp(AttemptId attempt) {
    stagesThatCommit.add(attempt.stage());
  }

  synchronized void taskSucceeded(AttemptId attempt) {
    if (!stagesThatCommit.contains(attempt.stage())) {
      succeeded.merge(attempt.stage(), 1, Integer::sum);
      notifyAll();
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
