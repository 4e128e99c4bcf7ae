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
    ValueParser chosen = records.isAscii() ? asciiParser : parser;
    byte[] bytes = records.bytes();
    for (int row = 0; row < count; row++) {
      int field = rows[row] + position;
      int start = records.start(field);
      int end = records.end(field);
      if (start == end) {
        appendEmpty(records.isQuoted(field));
      } else if (end - start == nullValue.length && isNullValue(bytes, start, end)) {
        vector.appendNull();
      } else if (!chosen.append(bytes, start, end, vector) && !appendTrimmed(bytes, start, end)) {
        return row;
      }
    }
    return count;
  }

  private void appendEmpty(boolean isQuoted) {
    if (isQuoted && isString) {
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
