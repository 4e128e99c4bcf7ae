package dev.writepath.format.value.parse;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.format.value.Digits;

/** Whole numbers within a range. One may end in {@code .0}, as in a column that pandas saved. */
final class IntegerParser extends ValueParser {
  private final long least;
  private final long most;

  IntegerParser(long least, long most) {
    this.least = least;
    this.most = most;
  }

  @Override
  public boolean append(byte[] text, int from, int to, ColumnVector vector) {
    int start = Digits.skipSign(text, from, to);
    long magnitude = Digits.whole(text, start, to);
    if (magnitude == Digits.NONE) {
      int point = Digits.skipDigits(text, start, to);
      if (point < to) {
        return isZeroFraction(text, point, to)
            && (point == start ? appendInRange(0, vector) : append(text, from, point, vector));
      }
      return start < to && appendLong(text, start, to, text[from] == '-', vector);
    }
    return appendInRange(text[from] == '-' ? -magnitude : magnitude, vector);
  }

  @Override
  public int appendAll(byte[] text, int[] bounds, int first, int last, ColumnVector vector) {
    for (int i = first; i < last; i++) {
      if (!append(text, bounds[2 * i], bounds[2 * i + 1], vector)) {
        return i;
      }
    }
    return last;
  }

  @Override
  public String expected() {
    return "a whole number from " + least + " to " + most;
  }

  private static boolean isZeroFraction(byte[] text, int point, int to) {
    int at = point + 1;
    while (at < to && text[at] == '0') {
      at++;
    }
    return text[point] == '.' && at > point + 1 && at == to;
  }

  private boolean appendLong(byte[] text, int from, int to, boolean negative, ColumnVector vector) {
    // Counts downwards, because the least long has no positive counterpart.
    long value = 0;
    for (int at = from; at < to; at++) {
      int digit = text[at] - '0';
      if (!Digits.isDigit(text[at]) || value < (Long.MIN_VALUE + digit) / 10) {
        return false;
      }
      value = value * 10 - digit;
    }
    return (negative || value != Long.MIN_VALUE)
        && appendInRange(negative ? value : -value, vector);
  }

  private boolean appendInRange(long value, ColumnVector vector) {
    if (value < least || value > most) {
      return false;
    }
    ((FixedVector) vector).appendLong(value);
    return true;
  }
}
