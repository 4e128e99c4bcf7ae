package dev.writepath.format.parquet.page;

import java.util.Arrays;

/** Parquet's hybrid of repeated and bit-packed runs, for levels and for dictionary ids. */
final class RunLengthEncoder {
  /** A packed run is counted in groups of this many values; only the last may be padded. */
  private static final int GROUP = 8;

  /** What a header of one byte can count. */
  private static final int MAX_PACKED = 63 * GROUP;

  /** Breaking a packed run costs two headers and a value, so a shorter repeat stays packed. */
  private static final int MIN_REPEATED_BITS = 32;

  private RunLengthEncoder() {}

  /** Writes the first {@code count} values, each of which fits in {@code width} bits. */
  static void write(int[] values, int count, int width, PageBuffer out) {
    int minRepeats = width == 0 ? 1 : Math.max(GROUP, MIN_REPEATED_BITS / width);
    int written = 0;
    int at = 0;
    while (at + minRepeats <= count) {
      int end = values[at] == values[at + minRepeats - 1] ? endOfRepeats(values, at, count) : at;
      if (end - at >= minRepeats) {
        writePacked(values, written, at, width, out);
        writeRepeated(values[at], end - at, width, out);
        written = end;
        at = end;
      } else {
        at += GROUP;
      }
    }
    writePacked(values, written, count, width, out);
  }

  static void writeRepeated(int value, int times, int width, PageBuffer out) {
    long header = (long) times << 1;
    for (; header >= 0x80; header >>>= 7) {
      out.addByte((int) header | 0x80);
    }
    out.addByte((int) header);
    int at = out.extend((width + 7) / 8);
    PageBuffer.setInt(out.array(), at, value);
  }

  private static int endOfRepeats(int[] values, int from, int count) {
    int end = from + 1;
    while (end < count && values[end] == values[from]) {
      end++;
    }
    return end;
  }

  private static void writePacked(int[] values, int from, int to, int width, PageBuffer out) {
    for (int start = from; start < to; start += MAX_PACKED) {
      int end = Math.min(to, start + MAX_PACKED);
      int groups = (end - start + GROUP - 1) / GROUP;
      out.addByte(groups << 1 | 1);
      int at = out.extend((long) groups * width);
      int filled = pack(values, start, end, width, out.array(), at);
      Arrays.fill(out.array(), filled, out.size(), (byte) 0);
    }
  }

  /** Packs values from the lowest bit up, and returns where they end in {@code target}. */
  private static int pack(int[] values, int from, int to, int width, byte[] target, int start) {
    int at = start;
    long pending = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      pending |= (long) values[i] << bits;
      bits += width;
      // Storing every time is cheaper than a branch on whether a byte is full.
      PageBuffer.setLong(target, at, pending);
      at += bits >>> 3;
      pending >>>= bits & ~7;
      bits &= 7;
    }
    return bits == 0 ? at : at + 1;
  }
}
