package dev.writepath.format.parquet.page;

import java.util.Arrays;
import org.apache.parquet.bytes.BytesUtils;

/**
 * The repetition or the definition levels of a page. Levels that are all the greatest, as in a
 * column without nulls, cost only a counter.
 */
final class PageLevels {
  private final int greatest;
  private final int width;

  /** Filled only up to {@link #recorded}; the levels after that are the greatest. */
  private int[] levels = new int[0];

  private int recorded;
  private int size;

  PageLevels(int greatest) {
    this.greatest = greatest;
    width = BytesUtils.getWidthFromMaxInt(greatest);
  }

  void appendGreatest(int count) {
    size += count;
  }

  void append(int[] source, int count) {
    int first = size;
    size += count;
    if (greatest > 0) {
      recordGreatestUpTo(first);
      System.arraycopy(source, 0, levels, first, count);
      recorded = size;
    }
  }

  int size() {
    return size;
  }

  /** Writes the levels as a version 1 page has them: their length, and then their runs. */
  void write(PageBuffer out) {
    if (greatest == 0) {
      return;
    }
    int lengthAt = out.extend(Integer.BYTES);
    if (recorded == 0) {
      RunLengthEncoder.writeRepeated(greatest, size, width, out);
    } else {
      recordGreatestUpTo(size);
      RunLengthEncoder.write(levels, size, width, out);
    }
    PageBuffer.setInt(out.array(), lengthAt, out.size() - lengthAt - Integer.BYTES);
  }

  void clear() {
    size = 0;
    recorded = 0;
  }

  long memoryBytes() {
    return (long) levels.length * Integer.BYTES;
  }

  private void recordGreatestUpTo(int end) {
    if (levels.length < size) {
      levels = Arrays.copyOf(levels, PageBuffer.grownCapacity(levels.length, size));
    }
    Arrays.fill(levels, recorded, end, greatest);
    recorded = end;
  }
}
