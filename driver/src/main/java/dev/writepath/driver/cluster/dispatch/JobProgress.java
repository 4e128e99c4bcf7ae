package dev.writepath.driver.cluster.dispatch;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Adds up how far a job's tasks have read. Each task counts with its furthest attempt, so neither a
 * retry nor a speculative copy makes the totals fall or count twice. Belongs to the event loop.
 */
final class JobProgress {
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final long[] rowsByTask;
  private final long[] bytesByTask;
  private long rows;
  private long bytes;
  private int finished;
  private boolean changed;
  private long reportedAt = System.nanoTime() - PAUSE_NANOS;

  JobProgress(int tasks) {
    rowsByTask = new long[tasks];
    bytesByTask = new long[tasks];
  }

  void advance(int partition, long taskRows, long taskBytes) {
    long moreRows = Math.max(0, taskRows - rowsByTask[partition]);
    long moreBytes = Math.max(0, taskBytes - bytesByTask[partition]);
    rowsByTask[partition] += moreRows;
    bytesByTask[partition] += moreBytes;
    rows += moreRows;
    bytes += moreBytes;
    changed |= moreRows > 0 || moreBytes > 0;
  }

  void taskFinished() {
    finished++;
    changed = true;
  }

  /** The totals, if they changed. They are reported at most every 100 ms, and at the job's end. */
  Optional<Map<String, String>> poll() {
    long now = System.nanoTime();
    if (!changed || (now - reportedAt < PAUSE_NANOS && finished < rowsByTask.length)) {
      return Optional.empty();
    }
    changed = false;
    reportedAt = now;
    return Optional.of(
        Map.of(
            "rows",
            Long.toString(rows),
            "inputBytes",
            Long.toString(bytes),
            "tasks",
            Integer.toString(finished)));
  }
}
