package dev.writepath.executor.sort;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import java.io.IOException;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Several runs as one. Among equal rows, those of an earlier run come first.
 *
 * <p>Each step copies rows from the run with the smallest row, until another run's is smaller.
 */
final class MergedRun implements SortedRun {
  private static final class Cursor {
    final SortedRun run;
    final int number;
    ColumnBatch batch;
    int row;

    Cursor(SortedRun run, int number, ColumnBatch batch) {
      this.run = run;
      this.number = number;
      this.batch = batch;
    }
  }

  private final RowOrder order;
  private final long batchBytes;
  private final ColumnBatch merged;
  private final PriorityQueue<Cursor> cursors = new PriorityQueue<>((a, b) -> compare(a, a.row, b));

  /** Starts a merge whose batches take at most {@code batchBytes}, or else hold a single row. */
  MergedRun(List<? extends SortedRun> runs, StructType schema, RowOrder order, long batchBytes)
      throws IOException {
    this.order = order;
    this.batchBytes = batchBytes;
    this.merged = new ColumnBatch(schema);
    for (int i = 0; i < runs.size(); i++) {
      ColumnBatch first = runs.get(i).next();
      if (first != null) {
        cursors.add(new Cursor(runs.get(i), i, first));
      }
    }
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    merged.clear();
    long room = batchBytes;
    while (merged.size() < ColumnBatch.TARGET_ROWS && !cursors.isEmpty()) {
      Cursor leader = cursors.remove();
      int end = endOfLead(leader);
      long bytes = leader.batch.bytesUsed(leader.row, end);
      if (bytes > room && merged.size() > 0) {
        cursors.add(leader);
        break;
      }
      while (bytes > room && end > leader.row + 1) {
        end = (leader.row + end) >>> 1;
        bytes = leader.batch.bytesUsed(leader.row, end);
      }
      merged.appendRange(leader.batch, leader.row, end);
      room -= bytes;
      advance(leader, end);
    }
    return merged.size() == 0 ? null : merged;
  }

  /** Gallops, so that a stretch of n rows costs log n comparisons and a single row costs one. */
  private int endOfLead(Cursor leader) {
    int high = Math.min(leader.batch.size(), leader.row + ColumnBatch.TARGET_ROWS - merged.size());
    Cursor runnerUp = cursors.peek();
    if (runnerUp == null) {
      return high;
    }
    int low = leader.row + 1;
    while (low < high) {
      int probe = Math.min(low + (low - leader.row - 1), (low + high) >>> 1);
      if (compare(leader, probe, runnerUp) < 0) {
        low = probe + 1;
      } else {
        high = probe;
      }
    }
    return low;
  }

  private void advance(Cursor cursor, int row) throws IOException {
    cursor.row = row;
    if (row == cursor.batch.size()) {
      ColumnBatch following = cursor.run.next();
      if (following == null) {
        return;
      }
      cursor.batch = following;
      cursor.row = 0;
    }
    cursors.add(cursor);
  }

  private int compare(Cursor left, int leftRow, Cursor right) {
    int byKey = order.compare(left.batch, leftRow, right.batch, right.row);
    return byKey != 0 ? byKey : Integer.compare(left.number, right.number);
  }
}
