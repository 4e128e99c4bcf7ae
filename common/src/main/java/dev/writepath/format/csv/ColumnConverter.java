package dev.writepath.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.ScalarType;
import dev.writepath.format.value.ValueParser;
import java.util.Arrays;

/** Converts the fields of one column, and decides which of them are null. */
final class ColumnConverter {
  private final ColumnVector vector;
  private final ValueParser parser;

  /** Does the same as {@link #parser} for text known to be ASCII, and may be faster. */
  private final ValueParser asciiParser;

  private final boolean isString;
  private final byte[] nullValue;
  private final byte[] emptyValue;

  /** The start and end of this column's value in each row. */
  private int[] bounds = {};

  ColumnConverter(ColumnVector vector, CsvOptions options) {
    this.vector = vector;
    isString = vector.type() == ScalarType.STRING;
    parser = ValueParser.of(vector.type(), options.formats());
    asciiParser = isString ? ValueParser.of(ScalarType.BINARY, options.formats()) : parser;
    nullValue = options.nullValue().getBytes(UTF_8);
    emptyValue = options.emptyValue().getBytes(UTF_8);
  }

  /**
   * Appends the field at {@code position} of the first {@code count} rows.
   *
   * @param rows the first field of each row
   * @return how many were appended: fewer than asked for if the next does not fit
   */
  int convert(CsvRecords records, int[] rows, int count, int position) {
    if (bounds.length < 2 * count) {
      bounds = new int[2 * rows.length];
    }
    for (int row = 0; row < count; row++) {
      int absent = gatherValues(records, rows, row, count, position);
      row = appendValues(records, row, absent);
      if (row < absent) {
        return row;
      }
      if (row < count) {
        appendAbsent(records, rows[row] + position);
      }
    }
    return count;
  }

  /**
   * Fills {@link #bounds} up to the next row whose field is empty or null, and returns that row.
   */
  private int gatherValues(CsvRecords records, int[] rows, int first, int count, int position) {
    int[] fields = records.bounds();
    int[] values = bounds;
    int nullLength = nullValue.length;
    for (int row = first; row < count; row++) {
      int index = 2 * (rows[row] + position);
      int start = fields[index];
      int end = fields[index + 1];
      if (start == end || (end - start == nullLength && isNullValue(records.bytes(), start, end))) {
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

  private boolean isNullValue(byte[] bytes, int start, int end) {
    return Arrays.equals(nullValue, 0, nullValue.length, bytes, start, end);
  }

  /** Space around a number, a date or a boolean is no part of its value. */
  private boolean appendTrimmed(byte[] bytes, int from, int to) {
    int start = from;
    int end = to;
    while (start < end && isPadding(bytes[start])) {
      start++;
    }
    while (start < end && isPadding(bytes[end - 1])) {
      end--;
    }
    return end - start < to - from && parser.append(bytes, start, end, vector);
  }

  private static boolean isPadding(byte character) {
    return character == ' ' || character == '\t';
  }
}
