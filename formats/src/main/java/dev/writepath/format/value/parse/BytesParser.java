package dev.writepath.format.value.parse;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.format.value.Utf8;

/** Strings, which must be UTF-8, and binary values, which are any bytes. */
final class BytesParser extends ValueParser {
  private final boolean isText;

  BytesParser(boolean isText) {
    this.isText = isText;
  }

  @Override
  public boolean append(byte[] text, int from, int to, ColumnVector vector) {
    if (isText && !Utf8.isValid(text, from, to)) {
      return false;
    }
    ((BytesVector) vector).append(text, from, to - from);
    return true;
  }

  @Override
  public int appendAll(byte[] text, int[] bounds, int first, int last, ColumnVector vector) {
    int end = isText ? first : last;
    while (end < last && Utf8.isValid(text, bounds[2 * end], bounds[2 * end + 1])) {
      end++;
    }
    ((BytesVector) vector).appendAll(text, bounds, first, end);
    return end;
  }

  @Override
  public String expected() {
    return isText ? "UTF-8 text" : "any bytes";
  }
}
