package dev.writepath.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Floats and doubles, rounded to the nearest. A number too large for the type does not fit, and
 * neither do Java's {@code 12D} and {@code 0x1p3}, which in data are codes.
 */
final class FloatingPointParser extends ValueParser {
  private static final long EXACT_FLOATS = 1L << 24;
  private static final int EXACT_FLOAT_POWERS = 10;
  private static final long EXACT_DOUBLES = 1L << 53;

  private static final List<Name> USUAL_NAMES =
      List.of(
          new Name("nan", Double.NaN),
          new Name("inf", Double.POSITIVE_INFINITY),
          new Name("+inf", Double.POSITIVE_INFINITY),
          new Name("-inf", Double.NEGATIVE_INFINITY),
          new Name("infinity", Double.POSITIVE_INFINITY),
          new Name("+infinity", Double.POSITIVE_INFINITY),
          new Name("-infinity", Double.NEGATIVE_INFINITY));

  private final boolean isFloat;
  private final List<Name> givenNames;

  /** Whether a given name, such as {@code -999} for NaN, would otherwise pass for a number. */
  private final boolean namesComeFirst;

  FloatingPointParser(boolean isFloat, ValueFormats formats) {
    this.isFloat = isFloat;
    givenNames =
        List.of(
            new Name(formats.nan, Double.NaN),
            new Name(formats.positiveInfinity, Double.POSITIVE_INFINITY),
            new Name(formats.negativeInfinity, Double.NEGATIVE_INFINITY));
    namesComeFirst = givenNames.stream().anyMatch(Name::hasDigit);
  }

  @Override
  public boolean append(byte[] text, int from, int to, ColumnVector vector) {
    if (namesComeFirst && appendGivenName(text, from, to, vector)) {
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
      return appendGivenName(text, from, to, vector) || appendUsualName(text, from, to, vector);
    }
    double value =
        isFloat
            ? JavaFloatParser.parseFloat(text, from, to - from)
            : JavaDoubleParser.parseDouble(text, from, to - from);
    return Double.isFinite(value) && store(value, vector);
  }

  private boolean appendGivenName(byte[] text, int from, int to, ColumnVector vector) {
    for (Name name : givenNames) {
      if (Arrays.equals(name.spelling, 0, name.spelling.length, text, from, to)) {
        return store(name.value, vector);
      }
    }
    return false;
  }

  private boolean appendUsualName(byte[] text, int from, int to, ColumnVector vector) {
    for (Name name : USUAL_NAMES) {
      if (name.isLowerCaseOf(text, from, to)) {
        return store(name.value, vector);
      }
    }
    return false;
  }

  private boolean store(double value, ColumnVector vector) {
    if (isFloat) {
      ((FixedVector) vector).appendFloat((float) value);
    } else {
      ((FixedVector) vector).appendDouble(value);
    }
    return true;
  }

  /** A spelling of a value that is not a finite number. */
  private static final class Name {
    final byte[] spelling;
    final double value;

    Name(String spelling, double value) {
      this.spelling = spelling.getBytes(UTF_8);
      this.value = value;
    }

    boolean hasDigit() {
      return IntStream.range(0, spelling.length).anyMatch(i -> Digits.isDigit(spelling[i]));
    }

    boolean isLowerCaseOf(byte[] text, int from, int to) {
      boolean matches = to - from == spelling.length;
      for (int i = 0; matches && i < spelling.length; i++) {
        matches = Character.toLowerCase(text[from + i] & 0xFF) == spelling[i];
      }
      return matches;
    }
  }
}
