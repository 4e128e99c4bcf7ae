package dev.writepath.executor.writer;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import java.util.Arrays;
import java.util.List;

/** The rows of a batch whose key differs from that of the row before, found a column at a time. */
public final class KeyChanges {
  private final boolean[] changed;

  /** Compares the values in {@code keyColumns}, which are scalar, bit for bit. */
  public KeyChanges(ColumnBatch batch, List<Integer> keyColumns) {
    changed = new boolean[batch.size()];
    for (int index : keyColumns) {
      ColumnVector column = batch.column(index);
      if (column.hasNulls()) {
        markNulls(column);
      }
      if (column instanceof FixedVector fixed) {
        markValues(fixed);
      } else {
        markValues((BytesVector) column);
      }
    }
  }

  /** The first row after {@code row} with another key, or the batch's size. */
  public int nextAfter(int row) {
    int next = row + 1;
    while (next < changed.length && !changed[next]) {
      next++;
    }
    return next;
  }

  private void markNulls(ColumnVector column) {
    for (int row = 1; row < changed.length; row++) {
      changed[row] |= column.isNull(row) != column.isNull(row - 1);
    }
  }

  private void markValues(FixedVector column) {
    for (int row = 1; row < changed.length; row++) {
      changed[row] |= column.getLong(row) != column.getLong(row - 1);
    }
  }

  private void markValues(BytesVector column) {
    if (changed.length > 1) {
      markValues(column, 0, changed.length - 1);
    }
  }

  /** Halves the range until it is constant, so a long run costs a few comparisons of many bytes. */
  private void markValues(BytesVector column, int first, int last) {
    if (isConstant(column, first, last)) {
      return;
    }
    if (last == first + 1) {
      changed[last] = true;
    } else {
      markValues(column, first, (first + last) >>> 1);
      markValues(column, (first + last) >>> 1, last);
    }
  }

  /** Whether the values have one length, and the bytes repeat at that step. */
  private static boolean isConstant(BytesVector column, int first, int last) {
    int step = column.length(first);
    int start = column.start(first);
    int end = column.start(last + 1);
    if (end - start != (long) step * (last - first + 1)
        || !Arrays.equals(column.data(), start, end - step, column.data(), start + step, end)) {
      return false;
    }
    int others = 0;
    for (int row = first; row <= last; row++) {
      others |= column.length(row) ^ step;
    }
    return others == 0;
  }
}
