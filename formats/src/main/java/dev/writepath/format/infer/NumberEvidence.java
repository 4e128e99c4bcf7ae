package dev.writepath.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.ScalarType;
import dev.writepath.format.value.Digits;
import dev.writepath.format.value.NonFiniteNames;
import dev.writepath.format.value.Swar;
import dev.writepath.format.value.parse.ValueFormats;
import java.util.Arrays;
import java.util.Optional;

/**
 * Numbers as JSON spells them, and also such as {@code .5}, NaN and the infinities. A plus sign or
 * a leading zero would be lost, and rules numbers out.
 */
public final class NumberEvidence extends TypeEvidence {
  private static final int FINITE = 1 << 1;
  private static final int NON_FINITE = 1 << 2;
  private static final int BEYOND_INT = 1 << 3;
  private static final int BEYOND_LONG = 1 << 4;
  private static final int CHANGED_BY_DOUBLE = 1 << 5;

  /** A point, an exponent with a sign, or a zero with one. */
  private static final int FRACTION = 1 << 6;

  /** Such as {@code 12E3}, which outside JSON is as likely a code. */
  private static final int BARE_EXPONENT = 1 << 7;

  /** Such as {@code 0E8}, which nobody writes for zero. */
  private static final int BARE_ZERO = 1 << 8;

  private static final int CHANGED_BY_FLOAT = 1 << 9;

  /** A zero with a sign, which only a floating-point type keeps. */
  private static final int NEGATIVE_ZERO = 1 << 10;

  private static final int EXPONENT = 1 << 11;

  private static final int INT_DIGITS = 9;

  /** A float keeps any number that has at most this many digits, and no exponent. */
  private static final int FLOAT_DIGITS = 7;

  private static final int DOUBLE_DIGITS = 15;
  private static final int DOUBLE_EXPONENT = 300;
  private static final long EXACT_DOUBLES = 1L << 53;
  private static final int TOO_MANY_DIGITS = DecimalType.MAX_PRECISION + 1;
  private static final byte[] MOST_LONG = Long.toString(Long.MAX_VALUE).getBytes(UTF_8);
  private static final byte[] LEAST_LONG = Long.toString(Long.MIN_VALUE).getBytes(UTF_8);

  private final NonFiniteNames names;
  private final boolean hasNumericNames;
  private final boolean mayBeCodes;

  // The most digits before the point, and after it.
  private int wholeDigits;
  private int scale;

  /** The most digits after the point, less the zeros at their end. */
  private int neededScale;

  /** For values that their format marks as numbers. */
  public NumberEvidence(ValueFormats formats) {
    this(formats, /* mayBeCodes= */ false);
  }

  NumberEvidence(ValueFormats formats, boolean mayBeCodes) {
    names = formats.nonFinite();
    hasNumericNames = names.passForNumbers();
    this.mayBeCodes = mayBeCodes;
  }

  @Override
  public long save() {
    return flags
        | (long) (wholeDigits | scale << Byte.SIZE | neededScale << Short.SIZE) << Integer.SIZE;
  }

  @Override
  public void merge(long saved) {
    super.merge(saved);
    long digits = saved >>> Integer.SIZE;
    widen(digits & 0xFF, (digits >>> Byte.SIZE) & 0xFF, digits >>> Short.SIZE);
  }

  /** Whether every value is a run of digits, which reads the same whatever the decimal mark. */
  boolean isAllWhole() {
    return (flags & (RULED_OUT | FRACTION | BARE_EXPONENT)) == 0;
  }

  @Override
  void clear() {
    super.clear();
    wholeDigits = 0;
    scale = 0;
    neededScale = 0;
  }

  /** Repeats the loop as its own, so that the JIT inlines {@link #noteShort} into it. */
  @Override
  void addAll(byte[] text, int[] bounds, int count) {
    for (int i = 0; i < count; i++) {
      int from = bounds[2 * i];
      int to = bounds[2 * i + 1];
      if (!noteShort(text, from, to - from) && !add(text, from, to)) {
        return;
      }
    }
  }

  @Override
  boolean note(byte[] text, int from, int to) {
    return noteShort(text, from, to - from) || noteAny(text, from, to);
  }

  /** Settles a number of up to eight characters from one word, without working out its value. */
  private boolean noteShort(byte[] text, int from, int length) {
    if (length < 1 || length > Long.BYTES || from > text.length - Long.BYTES || hasNumericNames) {
      return false;
    }
    long digits = Swar.get(text, from) ^ Swar.ZEROS;
    long others = Swar.aboveNine(digits) & (Swar.HIGH_BITS >>> (Long.SIZE - Byte.SIZE * length));
    int whole = Math.min(Long.numberOfTrailingZeros(others) >>> 3, length);
    int fraction = length - whole - 1;
    boolean isZero = (digits & 0xFF) == 0;
    boolean isNumber =
        others == 0 || (Long.bitCount(others) == 1 && text[from + whole] == '.' && fraction > 0);
    if (!isNumber || (isZero && whole > 1)) {
      return false;
    }
    if (whole > wholeDigits || fraction > neededScale) {
      int needed = fraction > 0 ? fraction - zerosBefore(text, from + length) : 0;
      widen(isZero ? 0 : whole, fraction, needed);
    }
    flags |= FINITE | (fraction > 0 ? FRACTION : 0) | (whole > FLOAT_DIGITS ? CHANGED_BY_FLOAT : 0);
    return true;
  }

  private boolean noteAny(byte[] text, int from, int to) {
    if (hasNumericNames && noteName(text, from, to)) {
      return true;
    }
    int start = text[from] == '-' ? from + 1 : from;
    int point = Digits.skipDigits(text, start, to);
    if (point - start > 1 && text[start] == '0') {
      return false;
    }
    if (point == to && point > start) {
      noteWhole(text, from, start, to);
      return true;
    }
    int end = Digits.mantissaEnd(text, start, to);
    if (end == Digits.NONE || text[end - 1] == '.') {
      return noteName(text, from, to);
    }
    if (point - start > INT_DIGITS) {
      noteRange(text, from, start, point);
    }
    noteFraction(text, start > from, start, point, end, to);
    return true;
  }

  @Override
  Optional<DataType> conclude() {
    if (areLikelyCodes() || (mayBeCodes && !has(FINITE))) {
      return Optional.empty();
    }
    boolean isWhole = !has(FRACTION | BARE_EXPONENT | NON_FINITE);
    if (isWhole && !has(BEYOND_LONG)) {
      return Optional.of(has(BEYOND_INT) ? ScalarType.LONG : ScalarType.INT);
    }
    if (!isWhole && !has(CHANGED_BY_DOUBLE)) {
      return Optional.of(ScalarType.DOUBLE);
    }
    return has(NON_FINITE) || wholeDigits + scale > DecimalType.MAX_PRECISION
        ? Optional.empty()
        : Optional.of(new DecimalType(wholeDigits + scale, scale));
  }

  @Override
  Optional<DataType> concludeAs(DataType preferred) {
    boolean areExact = !has(NON_FINITE | NEGATIVE_ZERO);
    boolean areWhole = areExact && neededScale == 0 && !has(EXPONENT);
    if (areLikelyCodes()) {
      return Optional.empty();
    }
    if (preferred instanceof DecimalType decimal) {
      int precision = Math.max(decimal.precision(), wholeDigits + decimal.scale());
      return areExact && neededScale <= decimal.scale() && precision <= DecimalType.MAX_PRECISION
          ? Optional.of(new DecimalType(precision, decimal.scale()))
          : Optional.empty();
    }
    // Only the parser can tell whether a number of three digits is a TINYINT.
    boolean fits =
        switch (preferred.kind()) {
          case BYTE -> areWhole && wholeDigits <= 3;
          case SHORT -> areWhole && wholeDigits <= 5;
          case INT -> areWhole && !has(BEYOND_INT);
          case LONG -> areWhole && !has(BEYOND_LONG);
          case FLOAT -> !has(CHANGED_BY_FLOAT);
          case DOUBLE -> !has(CHANGED_BY_DOUBLE);
          default -> false;
        };
    return fits ? Optional.of(preferred) : Optional.empty();
  }

  private boolean areLikelyCodes() {
    return mayBeCodes && (has(BARE_ZERO) || (has(BARE_EXPONENT) && !has(FRACTION)));
  }

  private boolean noteName(byte[] text, int from, int to) {
    boolean isName = names.contains(text, from, to);
    flags |= isName ? NON_FINITE : 0;
    return isName;
  }

  private void noteWhole(byte[] text, int from, int start, int to) {
    boolean isNegative = start > from;
    int digits = text[start] == '0' ? 0 : to - start;
    // Only a double keeps the sign of -0.
    flags |= isNegative && digits == 0 ? FINITE | FRACTION | NEGATIVE_ZERO : FINITE;
    flags |= digits > FLOAT_DIGITS ? CHANGED_BY_FLOAT : 0;
    widen(digits, 0, 0);
    if (digits > INT_DIGITS && noteRange(text, from, start, to) > EXACT_DOUBLES) {
      tryDouble(text, start, to, to);
    }
  }

  /** Notes which integers hold these whole digits. Returns their value, or the greatest long. */
  private long noteRange(byte[] text, int from, int start, int to) {
    boolean isNegative = start > from;
    long magnitude = Digits.whole(text, start, to);
    if (magnitude == Digits.NONE || magnitude - (isNegative ? 1 : 0) > Integer.MAX_VALUE) {
      flags |= BEYOND_INT;
    }
    if (magnitude == Digits.NONE && exceeds(isNegative ? LEAST_LONG : MOST_LONG, text, from, to)) {
      flags |= BEYOND_LONG;
    }
    return magnitude == Digits.NONE ? Long.MAX_VALUE : magnitude;
  }

  private static boolean exceeds(byte[] limit, byte[] text, int from, int to) {
    return to - from == limit.length
        ? Arrays.compare(text, from, to, limit, 0, limit.length) > 0
        : to - from > limit.length;
  }

  /**
   * @param point where the whole digits end
   * @param end where all digits end, and any exponent begins
   */
  private void noteFraction(
      byte[] text, boolean isNegative, int start, int point, int end, int to) {
    int first = start;
    while (first < end && (text[first] == '0' || text[first] == '.')) {
      first++;
    }
    boolean isZero = first == end;
    boolean isBare = point == end && Digits.isDigit(text[end + 1]);
    flags |= FINITE | (isBare ? BARE_EXPONENT : FRACTION) | (isBare && isZero ? BARE_ZERO : 0);
    flags |= (isZero && isNegative ? NEGATIVE_ZERO : 0) | (end < to ? EXPONENT : 0);
    long exponent = Digits.exponent(text, end, to);
    long magnitude = isZero ? 0 : point - first + (first > point ? 1 : 0) + exponent;
    int fraction = Math.max(end - point - 1, 0);
    int zeros = fraction == 0 ? 0 : zerosBefore(text, end);
    widen(magnitude, fraction - exponent, isZero ? 0 : fraction - zeros - exponent);
    int significant = end - first - (first < point && point < end ? 1 : 0);
    if (significant > DOUBLE_DIGITS || Math.abs(magnitude) > DOUBLE_EXPONENT) {
      tryDouble(text, start, end, to);
    }
    if (!isZero && (end < to || end - start > FLOAT_DIGITS + 1)) {
      tryFloat(text, start, end, to);
    }
  }

  /** The zeros that end a fraction. */
  private static int zerosBefore(byte[] text, int end) {
    int zeros = 0;
    while (text[end - zeros - 1] == '0') {
      zeros++;
    }
    return zeros;
  }

  private void tryFloat(byte[] text, int start, int end, int to) {
    if (has(CHANGED_BY_FLOAT)) {
      return;
    }
    float value = JavaFloatParser.parseFloat(text, start, to - start);
    String shortest = NumberOutput.toString(value, /* useFastWriter= */ true);
    if (value == 0 || Float.isInfinite(value) || !hasSameDigits(shortest, text, start, end)) {
      flags |= CHANGED_BY_FLOAT;
    }
  }

  /** A number survives if the shortest spelling of its nearest double has the same digits. */
  private void tryDouble(byte[] text, int start, int end, int to) {
    if (has(CHANGED_BY_DOUBLE)) {
      return;
    }
    double value = JavaDoubleParser.parseDouble(text, start, to - start);
    // Double.toString does not always give the shortest before Java 19.
    String shortest = NumberOutput.toString(value, /* useFastWriter= */ true);
    if (value == 0 || Double.isInfinite(value) || !hasSameDigits(shortest, text, start, end)) {
      flags |= CHANGED_BY_DOUBLE;
    }
  }

  /** Compares from the first digit that is not zero, as if both ended in endless zeros. */
  private static boolean hasSameDigits(String number, byte[] text, int from, int to) {
    int exponent = number.indexOf('E');
    int length = exponent < 0 ? number.length() : exponent;
    int index = 0;
    int at = from;
    while (number.charAt(index) < '1') {
      index++;
    }
    while (text[at] < '1') {
      at++;
    }
    for (; index < length || at < to; index++, at++) {
      index += index < length && number.charAt(index) == '.' ? 1 : 0;
      at += at < to && text[at] == '.' ? 1 : 0;
      if ((index < length ? number.charAt(index) : '0') != (at < to ? text[at] : '0')) {
        return false;
      }
    }
    return true;
  }

  private void widen(long before, long after, long needed) {
    wholeDigits = (int) Math.max(wholeDigits, Math.min(before, TOO_MANY_DIGITS));
    scale = (int) Math.max(scale, Math.min(after, TOO_MANY_DIGITS));
    neededScale = (int) Math.max(neededScale, Math.min(needed, TOO_MANY_DIGITS));
  }

  private boolean has(int anyOf) {
    return (flags & anyOf) != 0;
  }
}
