package dev.writepath.format.parquet.page;

import dev.writepath.data.ColumnVector;
import java.util.Arrays;

/** Which rows of a page are null. A page without nulls costs only a counter. */
final class DefinitionLevels {
  private static final int NULL = 0;
  private static final int PRESENT = 1;

  /** Filled only up to {@link #recorded}; the rows after that are present. */
  private int[] levels = new int[0];

  private int recorded;
  private int rows;

  void append(ColumnVector vector, int from, int to) {
    int first = rows;
    rows += to - from;
    if (vector.hasNulls()) {
      recordPresentUpTo(first);
      for (int row = from; row < to; row++) {
        levels[first + row - from] = vector.isNull(row) ? NULL : PRESENT;
      }
      recorded = rows;
    }
  }

  int rows() {
    return rows;
  }

  /** Writes the levels as a version 1 page begins: their length, and then their runs. */
  void write(PageBuffer out) {
    int lengthAt = out.extend(Integer.BYTES);
    if (recorded == 0) {
      RunLengthEncoder.writeRepeated(PRESENT, rows, 1, out);
    } else {
      recordPresentUpTo(rows);
      RunLengthEncoder.write(levels, rows, 1, out);
    }
    PageBuffer.setInt(out.array(), lengthAt, out.size() - lengthAt - Integer.BYTES);
  }

  void clear() {
    rows = 0;
    recorded = 0;
  }

  long memoryBytes() {
    return (long) levels.length * Integer.BYTES;
  }

  private void recordPresentUpTo(int row) {
    if (levels.length < rows) {
      levels = Arrays.copyOf(levels, PageBuffer.grownCapacity(levels.length, rows));
    }
    Arrays.fill(levels, recorded, row, PRESENT);
    recorded = row;
  }
}
