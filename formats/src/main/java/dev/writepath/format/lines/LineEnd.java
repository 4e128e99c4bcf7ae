package dev.writepath.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.FileSplit;
import dev.writepath.format.value.Swar;
import dev.writepath.job.Options;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What ends a line: any of LF, CRLF and CR, a given separator, or only the end of the file. */
public final class LineEnd {
  /** Makes one line of a whole file. */
  public static final LineEnd NONE = new LineEnd(new byte[0], false);

  private static final LineEnd ANY = new LineEnd(new byte[] {'\r', '\n'}, true);

  /** The longest form. */
  private final byte[] separator;

  private final boolean isAny;

  private LineEnd(byte[] separator, boolean isAny) {
    this.separator = separator;
    this.isAny = isAny;
  }

  /** As the option {@code lineSep} says. */
  public static LineEnd of(Options options) {
    String given = options.get(InputOptions.LINE_SEP);
    return given.isEmpty() ? ANY : new LineEnd(given.getBytes(UTF_8), false);
  }

  /** Cuts a whole file into pieces of {@code maxBytes}, if its lines can be found from anywhere. */
  public List<FileSplit> split(FileSplit whole, long maxBytes) {
    return InputFile.split(
        whole, separator.length == 0 || overlapsItself() ? Long.MAX_VALUE : maxBytes);
  }

  boolean isGiven() {
    return !isAny && separator.length > 0;
  }

  int shortest() {
    return isAny ? 1 : separator.length;
  }

  int longest() {
    return separator.length;
  }

  /** Where the first whole line end in a range begins, or -1. */
  int find(byte[] bytes, int from, int to) {
    if (separator.length == 0) {
      return -1;
    }
    byte first = separator[0];
    byte other = isAny ? (byte) '\n' : first;
    for (int at = skipPlainWords(bytes, from, to, first, other);
        at < to;
        at = skipPlainWords(bytes, at + 1, to, first, other)) {
      if ((bytes[at] == first || bytes[at] == other) && (isAny || isWhole(bytes, at, to))) {
        return at;
      }
    }
    return -1;
  }

  /** The length of the line end that {@link #find} found. */
  int lengthAt(byte[] bytes, int at, int to) {
    return isWhole(bytes, at, to) ? separator.length : 1;
  }

  private boolean isWhole(byte[] bytes, int at, int to) {
    return Arrays.equals(
        separator, 0, separator.length, bytes, at, Math.min(at + separator.length, to));
  }

  /** In a run such as {@code |||}, only the file's start could tell where {@code ||} begins. */
  private boolean overlapsItself() {
    int length = separator.length;
    return IntStream.range(1, length)
        .anyMatch(shift -> Arrays.equals(separator, shift, length, separator, 0, length - shift));
  }

  /** Stops at or before the first of the two bytes. */
  private static int skipPlainWords(byte[] bytes, int from, int to, byte first, byte other) {
    long firsts = Swar.repeat(first);
    long others = Swar.repeat(other);
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = Swar.get(bytes, at);
      long marks = ~(Swar.differs(word, firsts) & Swar.differs(word, others)) & Swar.HIGH_BITS;
      if (marks != 0) {
        return at + Long.numberOfTrailingZeros(marks) / Byte.SIZE;
      }
    }
    return at;
  }
}
