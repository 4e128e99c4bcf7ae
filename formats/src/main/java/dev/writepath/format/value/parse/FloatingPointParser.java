package dev.writepath.format.value.parse;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.format.value.Digits;
import dev.writepath.format.value.NonFiniteNames;

/**
 * Floats and doubles, rounded to the nearest. A number too large for the type does not fit, and
 * neither do Java's {@code 12D} and {@code 0x1p3}, which in data are codes.
 */
final class FloatingPointParser extends ValueParser {
  private static final long EXACT_FLOATS = 1L << 24;
  private static final int EXACT_FLOAT_POWERS = 10;
  private static final long EXACT_DOUBLES = 1L << 53;

  private final boolean isFloat;
  private final NonFiniteNames names;

  FloatingPointParser(boolean isFloat, NonFiniteNames names) {
    this.isFloat = isFloat;
    this.names = names;
  }

  @Override
  public boolean append(byte[] text, int from, int to, ColumnVector vector) {
    if (names.passForNumbers() && appendName(text, from, to, vector)) {
      return true;
    }
    int start = Digits.skipSign(text, from, to);
    long plain = Digits.plain(text, start, to);
    if (plain == Digits.NONE || !isExact(plain)) {
      return appendAny(text, from, to, vector);
    }
    // With both operands exact, the division's one rounding gives the nearest value.
    long unscaled = Digits.unscaled(plain);
    long power = Digits.powerOfTen(Digits.scale(plain));
    double value = isFloat ? (float) unscaled / (float) power : (double) unscaled / (double) power;
    return store(text[from] == '-' ? -value : value, vector);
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
    String most = isFloat ? Float.toString(Float.MAX_VALUE) : Double.toString(Double.MAX_VALUE);
    return "a number such as 1.5 or 2e-3, no larger than " + most;
  }

  private boolean isExact(long plain) {
    return isFloat
        ? Digits.unscaled(plain) <= EXACT_FLOATS && Digits.scale(plain) <= EXACT_FLOAT_POWERS
        : Digits.unscaled(plain) <= EXACT_DOUBLES;
  }

  private boolean appendAny(byte[] text, int from, int to, ColumnVector vector) {
    if (Digits.mantissaEnd(text, Digits.skipSign(text, from, to), to) == Digits.NONE) {
      return appendName(text, from, to, vector);
    }
    double value =
        isFloat
            ? JavaFloatParser.parseFloat(text, from, to - from)
            : JavaDoubleParser.parseDouble(text, from, to - from);
    return Double.isFinite(value) && store(value, vector);
  }

  private boolean appendName(byte[] text, int from, int to, ColumnVector vector) {
    double value = names.valueOf(text, from, to);
    return !Double.isFinite(value) && store(value, vector);
  }

  private boolean store(double value, ColumnVector vector) {
    if (isFloat) {
      ((FixedVector) vector).appendFloat((float) value);
    } else {
      ((FixedVector) vector).appendDouble(value);
    }
    return true;
  }
}
