package dev.writepath.format.csv.scan;

import dev.writepath.format.csv.dialect.CsvDialect;
import dev.writepath.format.value.Swar;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A stretch of the input in memory, with a bit for each byte that may end a field.
 *
 * <p>One pass without branches sets the bits, so that the tokenizer jumps from mark to mark and
 * never looks at the text between. A few other bytes get marked too.
 */
final class InputWindow {
  /** Room after the input for the end mark, and for a word read from the last byte. */
  private static final int PADDING = 2 * Long.BYTES;

  /** Multiplies the high bits of a word's bytes into its top byte. */
  private static final long GATHER = 0x0002040810204081L;

  /** How many marks a word holds, wherever in a byte the first one lies. */
  private static final int MARKS_PER_WORD = Long.SIZE - Byte.SIZE;

  private final InputStream input;
  private final long[] patterns;

  private byte[] bytes = new byte[PADDING];
  private byte[] marks = {};
  private int capacity;
  private int limit;
  private int spareEnd;
  private long offset;
  private boolean reachesEnd;
  private boolean isAscii;

  /** An empty window at {@code offset} of a file, which is where {@code input} stands. */
  InputWindow(InputStream input, long offset, CsvDialect dialect) {
    this.input = input;
    this.offset = offset;
    int delimiter = dialect.delimiter[0];
    boolean anyLineEnd = dialect.lineSeparator.length == 0;
    patterns =
        IntStream.of(
                delimiter,
                anyLineEnd ? '\n' : dialect.lineSeparator[0],
                anyLineEnd ? '\r' : delimiter,
                dialect.quote,
                dialect.escape)
            .mapToLong(marked -> Swar.repeat(marked == CsvDialect.NONE ? delimiter : marked))
            .toArray();
  }

  /**
   * The input, then a line feed at {@link #limit}. {@link #slide} and {@link #reserve} replace it.
   */
  byte[] bytes() {
    return bytes;
  }

  int limit() {
    return limit;
  }

  /** Where in the file the byte at {@code index} lies. */
  long offsetOf(int index) {
    return offset + index;
  }

  /** Whether nothing follows {@link #limit}. */
  boolean reachesEnd() {
    return reachesEnd;
  }

  boolean isAscii() {
    return isAscii;
  }

  /** The first marked index from {@code from} on. {@link #limit} is always marked. */
  int nextMark(int from) {
    for (int at = from; ; at += MARKS_PER_WORD) {
      long ahead = marksFrom(at);
      if (ahead != 0) {
        return at + Long.numberOfTrailingZeros(ahead);
      }
    }
  }

  /** The marks of at least the next {@link #MARKS_PER_WORD} bytes, the first in the lowest bit. */
  long marksFrom(int from) {
    return Swar.get(marks, from >>> 3) >>> (from & 7);
  }

  /** Drops the bytes before {@code keepFrom}, and reads on until the window holds {@code size}. */
  void slide(int keepFrom, int size) throws IOException {
    int kept = limit - keepFrom;
    byte[] old = bytes;
    if (size > capacity) {
      capacity = size;
      bytes = new byte[size + PADDING];
      marks = new byte[size / Byte.SIZE + PADDING];
    }
    System.arraycopy(old, keepFrom, bytes, 0, kept);
    offset += keepFrom;
    limit = kept + input.readNBytes(bytes, kept, size - kept);
    reachesEnd = limit < size;
    spareEnd = limit + PADDING;
    Arrays.fill(bytes, limit, spareEnd, (byte) '\n');
    isAscii = (mark(limit / Long.BYTES + 1) & Swar.HIGH_BITS) == 0;
    marks[limit >>> 3] |= (byte) (1 << (limit & 7));
  }

  /** Finds room in {@link #bytes} for text that the input does not hold as it is. */
  int reserve(int length) {
    int start = spareEnd;
    spareEnd += length;
    if (spareEnd > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(spareEnd, 2 * (capacity + PADDING)));
    }
    return start;
  }

  /** Marks the first {@code words} words, and returns every bit that is set in any of them. */
  private long mark(int words) {
    byte[] bytes = this.bytes;
    byte[] marks = this.marks;
    long first = patterns[0];
    long second = patterns[1];
    long third = patterns[2];
    long fourth = patterns[3];
    long fifth = patterns[4];
    long seen = 0;
    for (int i = 0; i < words; i++) {
      long word = Swar.get(bytes, i * Long.BYTES);
      long plain =
          Swar.differs(word, first)
              & Swar.differs(word, second)
              & Swar.differs(word, third)
              & Swar.differs(word, fourth)
              & Swar.differs(word, fifth);
      marks[i] = (byte) (((~plain & Swar.HIGH_BITS) * GATHER) >>> (Long.SIZE - Byte.SIZE));
      seen |= word;
    }
    return seen;
  }
}
