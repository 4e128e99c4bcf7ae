package dev.writepath.format.value.parse;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DecimalType;
import dev.writepath.data.FixedVector;
import dev.writepath.format.value.Digits;

/** Decimals, exactly: only zeros may lie beyond the type's precision and scale. */
final class DecimalParser extends ValueParser {
  private final int precision;
  private final int scale;
  private final boolean fitsLong;
  private final byte[] twosComplement = new byte[2 * Long.BYTES];

  // The 128-bit unscaled value being read.
  private long high;
  private long low;

  DecimalParser(DecimalType type) {
    precision = type.precision();
    scale = type.scale();
    fitsLong = type.fitsLong();
  }

  @Override
  public boolean append(byte[] text, int from, int to, ColumnVector vector) {
    int start = Digits.skipSign(text, from, to);
    long plain = fitsLong ? Digits.plain(text, start, to) : Digits.NONE;
    int missingZeros = scale - Digits.scale(plain);
    if (plain == Digits.NONE || missingZeros < 0) {
      return start < to && appendAny(text, start, to, text[from] == '-', vector);
    }
    if (Digits.unscaled(plain) >= Digits.powerOfTen(precision - missingZeros)) {
      return false;
    }
    long value = Digits.unscaled(plain) * Digits.powerOfTen(missingZeros);
    ((FixedVector) vector).appendLong(text[from] == '-' ? -value : value);
    return true;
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
    return "a number with at most %d digits before the point and %d after it"
        .formatted(precision - scale, scale);
  }

  private boolean appendAny(byte[] text, int from, int to, boolean negative, ColumnVector vector) {
    int end = Digits.mantissaEnd(text, from, to);
    if (end == Digits.NONE || !readUnscaled(text, from, end, Digits.exponent(text, end, to))) {
      return false;
    }
    if (negative) {
      high = low == 0 ? -high : ~high;
      low = -low;
    }
    if (fitsLong) {
      ((FixedVector) vector).appendLong(low);
    } else {
      appendWide((BytesVector) vector);
    }
    return true;
  }

  private boolean readUnscaled(byte[] text, int from, int to, long exponent) {
    high = 0;
    low = 0;
    // The power of ten that the next digit stands for in the unscaled value.
    long place = Digits.skipDigits(text, from, to) - from - 1L + exponent + scale;
    for (int at = from; at < to; at++) {
      if (text[at] != '.') {
        if (place >= 0 && place < precision) {
          pushDigit(text[at] - '0');
        } else if (text[at] != '0') {
          return false;
        }
        place--;
      }
    }
    for (; place >= 0 && (high | low) != 0; place--) {
      pushDigit(0);
    }
    return true;
  }

  private void pushDigit(int digit) {
    long lower = (low & 0xFFFFFFFFL) * 10 + digit;
    long upper = (low >>> Integer.SIZE) * 10 + (lower >>> Integer.SIZE);
    low = upper << Integer.SIZE | (lower & 0xFFFFFFFFL);
    high = high * 10 + (upper >>> Integer.SIZE);
  }

  /** Appends the fewest bytes that keep the sign, as {@code BigInteger.toByteArray} gives. */
  private void appendWide(BytesVector vector) {
    for (int i = 0; i < Long.BYTES; i++) {
      int shift = Long.SIZE - Byte.SIZE * (i + 1);
      twosComplement[i] = (byte) (high >>> shift);
      twosComplement[Long.BYTES + i] = (byte) (low >>> shift);
    }
    int first = 0;
    while (first < twosComplement.length - 1
        && twosComplement[first] == twosComplement[first + 1] >> 7) {
      first++;
    }
    vector.append(twosComplement, first, twosComplement.length - first);
  }
}
