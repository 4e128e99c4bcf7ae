package dev.writepath.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.ScalarType;
import dev.writepath.format.csv.dialect.CsvOptions;
import dev.writepath.format.csv.scan.CsvRecords;
import dev.writepath.format.infer.LosslessParser;
import dev.writepath.format.lines.InputEncoding;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.format.value.parse.ValueParser;
import java.util.Arrays;
import java.util.stream.Stream;

/** Converts the fields of one column, and decides which of them are null. */
final class ColumnConverter {
  private final ColumnVector vector;
  private final ValueParser parser;

  /** Does the same as {@link #parser} for text known to be ASCII, and may be faster. */
  private final ValueParser asciiParser;

  private final boolean isString;
  private final boolean takesAnyText;

  /** The option {@code nullValue}, and then the words that inference found. */
  private final byte[][] nullWords;

  /** A bit for the length of each null word, modulo 64, which rules out most values at once. */
  private final long nullLengths;

  private final byte[] emptyValue;

  /** The start and end of this column's value in each row. */
  private int[] bounds = {};

  ColumnConverter(String name, ColumnVector vector, CsvOptions options, InputEncoding encoding) {
    this.vector = vector;
    isString = vector.type() == ScalarType.STRING;
    ValueFormats formats = options.formats().forColumn(name);
    takesAnyText = isString && !formats.namesFolders();
    // In converted text, bytes that are not UTF-8 mark what could not be decoded.
    boolean mustBeText = vector.type() == ScalarType.BINARY && !encoding.isUtf8();
    parser = LosslessParser.forColumn(mustBeText ? ScalarType.STRING : vector.type(), formats);
    asciiParser = isString ? ValueParser.of(ScalarType.BINARY, formats) : parser;
    nullWords =
        Stream.concat(Stream.of(options.nullValue()), formats.nullWords().stream())
            .map(word -> word.getBytes(UTF_8))
            .toArray(byte[][]::new);
    nullLengths =
        Arrays.stream(nullWords)
            .mapToLong(word -> 1L << word.length)
            .reduce(0, (all, bit) -> all | bit);
    emptyValue = options.emptyValue().getBytes(UTF_8);
  }

  /**
   * Appends the field at {@code position} of the first {@code count} rows.
   *
   * @param rows the first field of each row
   * @param misfits lowered to {@code position} for each row whose value does not fit, and is null
   * @return whether all fit
   */
  boolean convert(CsvRecords records, int[] rows, int count, int position, int[] misfits) {
    reserveBounds(rows);
    boolean allFit = true;
    for (int row = 0; row < count; row++) {
      int absent = gatherValues(records, rows, row, count, position, nullWords.length);
      row = appendValues(records, row, absent);
      while (row < absent) {
        allFit = false;
        misfits[row] = Math.min(misfits[row], position);
        vector.appendNull();
        row = appendValues(records, row + 1, absent);
      }
      if (row < count) {
        appendAbsent(records, rows[row] + position);
      }
    }
    return allFit;
  }

  /** Whether every field fits, as long as it is UTF-8. */
  boolean takesAnyText() {
    return takesAnyText;
  }

  /**
   * Finds the fields that are neither empty nor the {@code nullValue}.
   *
   * @return how many of them {@link #bounds()} now has
   */
  int locate(CsvRecords records, int[] rows, int count, int position) {
    reserveBounds(rows);
    int found = 0;
    for (int row = 0; row < count; row++) {
      int absent = gatherValues(records, rows, row, count, position, 1);
      if (found < row) {
        System.arraycopy(bounds, 2 * row, bounds, 2 * found, 2 * (absent - row));
      }
      found += absent - row;
      row = absent;
    }
    return found;
  }

  int[] bounds() {
    return bounds;
  }

  private void reserveBounds(int[] rows) {
    if (bounds.length < 2 * rows.length) {
      bounds = new int[2 * rows.length];
    }
  }

  /**
   * Fills {@link #bounds} up to the next row whose field is empty or null, and returns that row.
   *
   * @param words how many of {@link #nullWords} count
   */
  private int gatherValues(
      CsvRecords records, int[] rows, int first, int count, int position, int words) {
    int[] fields = records.bounds();
    int[] values = bounds;
    long lengths = nullLengths;
    for (int row = first; row < count; row++) {
      int index = 2 * (rows[row] + position);
      int start = fields[index];
      int end = fields[index + 1];
      if (start == end
          || ((lengths >>> (end - start) & 1) != 0
              && isNullWord(records.bytes(), start, end, words))) {
        return row;
      }
      values[2 * row] = start;
      values[2 * row + 1] = end;
    }
    return count;
  }

  /** Returns the row whose value does not fit, or {@code last}. */
  private int appendValues(CsvRecords records, int first, int last) {
    ValueParser chosen = records.isAscii() ? asciiParser : parser;
    byte[] bytes = records.bytes();
    int row = chosen.appendAll(bytes, bounds, first, last, vector);
    while (row < last && appendTrimmed(bytes, bounds[2 * row], bounds[2 * row + 1])) {
      row = chosen.appendAll(bytes, bounds, row + 1, last, vector);
    }
    return row;
  }

  private void appendAbsent(CsvRecords records, int field) {
    if (isString && records.start(field) == records.end(field) && records.isQuoted(field)) {
      ((BytesVector) vector).append(emptyValue);
    } else {
      vector.appendNull();
    }
  }

  private boolean isNullWord(byte[] bytes, int start, int end, int words) {
    for (int i = 0; i < words; i++) {
      if (Arrays.equals(nullWords[i], 0, nullWords[i].length, bytes, start, end)) {
        return true;
      }
    }
    return false;
  }

  /** Space around a number, a date or a boolean is no part of its value. Around text it is. */
  private boolean appendTrimmed(byte[] bytes, int from, int to) {
    if (isString || vector.type() == ScalarType.BINARY) {
      return false;
    }
    int start = from;
    int end = to;
    while (start < end && isPadding(bytes[start])) {
      start++;
    }
    while (start < end && isPadding(bytes[end - 1])) {
      end--;
    }
    if (start == end || isNullWord(bytes, start, end, nullWords.length)) {
      vector.appendNull();
      return true;
    }
    return end - start < to - from && parser.append(bytes, start, end, vector);
  }

  private static boolean isPadding(byte character) {
    return character == ' ' || character == '\t';
  }
}
