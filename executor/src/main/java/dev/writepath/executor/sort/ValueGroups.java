package dev.writepath.executor.sort;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.format.value.Swar;
import java.util.Arrays;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.QuickSort;

/**
 * Sorts by one column: hashes its rows into groups of one value, orders the groups, and then places
 * the rows by counting. That takes n + g log g steps for n rows in g groups.
 *
 * <p>Hashing is only a shortcut. Equal values that hash apart, such as 0.0 and -0.0, form several
 * groups, and those get the same rank.
 */
final class ValueGroups {
  /** About how much a sort allocates per row, beside the rows themselves. */
  static final int BYTES_PER_ROW = 48;

  /** 2^64 over the golden ratio: multiplying by it spreads any pattern over the high bits. */
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private final ColumnVector column;
  private final ValueOrder order;
  private final int[] groupOfRow;
  private final int[] firstRowOfGroup;
  private int groups;

  ValueGroups(ColumnVector column, ValueOrder order) {
    this.column = column;
    this.order = order;
    this.groupOfRow = new int[column.size()];
    this.firstRowOfGroup = new int[column.size()];
    assignGroups(fingerprints(column));
  }

  /** Reorders {@code rows}, which names each of the column's rows once. Ties keep their order. */
  int[] sort(int[] rows) {
    int[] rankOfGroup = rankGroups();
    int[] nextPlace = new int[groups + 1];
    for (int group : groupOfRow) {
      nextPlace[rankOfGroup[group] + 1]++;
    }
    for (int rank = 1; rank < groups; rank++) {
      nextPlace[rank] += nextPlace[rank - 1];
    }
    int[] sorted = new int[rows.length];
    for (int row : rows) {
      sorted[nextPlace[rankOfGroup[groupOfRow[row]]]++] = row;
    }
    return sorted;
  }

  private void assignGroups(long[] prints) {
    // Open addressing, at most half full. A slot holds a group's first row plus one.
    int[] slots = new int[Integer.highestOneBit(prints.length) * 4];
    for (int row = 0; row < prints.length; row++) {
      groupOfRow[row] = findGroup(row, prints, slots);
    }
  }

  private int findGroup(int row, long[] prints, int[] slots) {
    int mask = slots.length - 1;
    int slot = mix(prints[row]) & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      int first = slots[slot] - 1;
      if (prints[first] == prints[row] && isSameValue(first, row, prints[row])) {
        return groupOfRow[first];
      }
    }
    slots[slot] = row + 1;
    firstRowOfGroup[groups] = row;
    return groups++;
  }

  /** A positive fingerprint is exact. A negative one may be a hash, and zero may be a null. */
  private boolean isSameValue(int left, int right, long sharedPrint) {
    return sharedPrint > 0
        || ((column instanceof BytesVector bytes && sharedPrint < 0)
            ? hasSameBytes(bytes, left, right)
            : compareRows(left, right) == 0);
  }

  /** A word at a time, which for a key of 8 bytes or a few more beats the JDK's comparison. */
  private static boolean hasSameBytes(BytesVector column, int left, int right) {
    int length = column.length(left);
    if (length != column.length(right)) {
      return false;
    }
    long difference = 0;
    for (int at = 0; at < length; at += Long.BYTES) {
      int word = Math.min(at, length - Long.BYTES);
      difference |=
          Swar.get(column.data(), column.start(left) + word)
              ^ Swar.get(column.data(), column.start(right) + word);
    }
    return difference == 0;
  }

  private int[] rankGroups() {
    int[] firstRows = Arrays.copyOf(firstRowOfGroup, groups);
    // Hadoop's, because the JDK sorts ints by a comparator only when they are boxed.
    new QuickSort().sort(sortable(firstRows), 0, groups);
    int[] rankOfGroup = new int[groups];
    int rank = 0;
    for (int i = 1; i < groups; i++) {
      rank += compareRows(firstRows[i - 1], firstRows[i]) == 0 ? 0 : 1;
      rankOfGroup[groupOfRow[firstRows[i]]] = rank;
    }
    return rankOfGroup;
  }

  private IndexedSortable sortable(int[] rows) {
    return new IndexedSortable() {
      @Override
      public int compare(int i, int j) {
        return compareRows(rows[i], rows[j]);
      }

      @Override
      public void swap(int i, int j) {
        int row = rows[i];
        rows[i] = rows[j];
        rows[j] = row;
      }
    };
  }

  private int compareRows(int left, int right) {
    return order.compare(column, left, column, right);
  }

  /** A number per row. Two rows with the same positive number hold the same value. */
  private static long[] fingerprints(ColumnVector column) {
    if (column instanceof FixedVector fixed) {
      return Arrays.copyOf(fixed.values(), fixed.size());
    }
    long[] prints = new long[column.size()];
    for (int row = 0; row < prints.length; row++) {
      // Nested keys are rare, so each such row is simply a group of its own.
      prints[row] = column instanceof BytesVector bytes ? fingerprint(bytes, row) : row;
    }
    return prints;
  }

  /**
   * For a value under 8 bytes, its length and then its bytes. For a longer one, a negative hash.
   */
  private static long fingerprint(BytesVector column, int row) {
    byte[] data = column.data();
    int length = column.length(row);
    int end = column.start(row + 1);
    int at = column.start(row);
    long print = length;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      print = (print ^ print >>> 29 ^ Swar.get(data, at)) * SPREAD;
    }
    long rest = 0;
    if (at <= data.length - Long.BYTES) {
      rest = Swar.get(data, at) & ((1L << (Byte.SIZE * (end - at))) - 1);
    } else {
      for (int i = end - 1; i >= at; i--) {
        rest = rest << Byte.SIZE | Byte.toUnsignedInt(data[i]);
      }
    }
    if (length < Long.BYTES) {
      return print << (Long.SIZE - Byte.SIZE) | rest;
    }
    return (print ^ print >>> 29 ^ rest) * SPREAD | Long.MIN_VALUE;
  }

  private static int mix(long value) {
    long mixed = value * SPREAD;
    return (int) (((mixed ^ (mixed >>> 32)) * SPREAD) >>> 32);
  }
}
