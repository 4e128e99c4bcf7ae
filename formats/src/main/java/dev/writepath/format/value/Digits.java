package dev.writepath.format.value;

/** The syntax that numbers share, and short runs of digits read a word at a time. */
public final class Digits {
  /** Returned for text that is not a number of the expected kind. */
  public static final int NONE = -1;

  /** Any number of this many digits fits a {@code long}. */
  static final int MAX_LENGTH = 18;

  /** Further than the digits of any text could shift the point back. */
  private static final long HUGE_EXPONENT = 1L << 40;

  private static final int SCALE_BITS = 5;
  private static final int MAX_PLAIN_LENGTH = 17;
  private static final long POINTS = Swar.repeat('.');
  private static final long[] POWERS_OF_TEN = new long[MAX_LENGTH + 1];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i < POWERS_OF_TEN.length; i++) {
      POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
    }
  }

  private Digits() {}

  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  public static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }

  /** The index after the sign at {@code from}, if there is one. */
  public static int skipSign(byte[] text, int from, int to) {
    return from < to && (text[from] == '-' || text[from] == '+') ? from + 1 : from;
  }

  public static int skipDigits(byte[] text, int from, int to) {
    int at = from;
    while (at < to && isDigit(text[at])) {
      at++;
    }
    return at;
  }

  /** The value of 1 to {@link #MAX_LENGTH} digits, or {@link #NONE}. */
  public static long whole(byte[] text, int from, int to) {
    int length = to - from;
    if (length > 0 && length <= Long.BYTES && from <= text.length - Long.BYTES) {
      return ofWord(Swar.get(text, from), length);
    }
    return length > 0 && length <= MAX_LENGTH ? oneByOne(text, from, to) : NONE;
  }

  /**
   * Reads a short run of digits with at most one point among them.
   *
   * @return what {@link #unscaled} and {@link #scale} take apart, or {@link #NONE}
   */
  public static long plain(byte[] text, int from, int to) {
    int length = to - from;
    if (length < 2 || length > Long.BYTES || from > text.length - Long.BYTES) {
      return plainOneByOne(text, from, to);
    }
    long word = Swar.get(text, from);
    long points = ~(Swar.differs(word, POINTS) | word) & Swar.HIGH_BITS;
    int point = Long.numberOfTrailingZeros(points) >>> 3;
    if (point >= length) {
      return pack(ofWord(word, length), 0);
    }
    long beforePoint = (1L << (point * Byte.SIZE)) - 1;
    long joined = (word & beforePoint) | ((word >>> Byte.SIZE) & ~beforePoint);
    return pack(ofWord(joined, length - 1), length - 1 - point);
  }

  public static long unscaled(long plain) {
    return plain >>> SCALE_BITS;
  }

  /** How many digits followed the point. */
  public static int scale(long plain) {
    return (int) plain & ((1 << SCALE_BITS) - 1);
  }

  /**
   * Checks an unsigned number of any length, such as {@code 12}, {@code .5} or {@code 1.5e-3}.
   *
   * @return where its digits end and any exponent begins, or {@link #NONE}
   */
  public static int mantissaEnd(byte[] text, int from, int to) {
    int end = skipDigits(text, from, to);
    boolean hasPoint = end < to && text[end] == '.';
    if (hasPoint) {
      end = skipDigits(text, end + 1, to);
    }
    if (end - from == (hasPoint ? 1 : 0)) {
      return NONE;
    }
    if (end == to) {
      return end;
    }
    int exponent = skipSign(text, end + 1, to);
    boolean isExponent = (text[end] | 0x20) == 'e' && exponent < to;
    return isExponent && skipDigits(text, exponent, to) == to ? end : NONE;
  }

  /** The exponent of a number that {@link #mantissaEnd} has checked, or zero if it has none. */
  public static long exponent(byte[] text, int mantissaEnd, int to) {
    if (mantissaEnd == to) {
      return 0;
    }
    long exponent = 0;
    for (int at = skipSign(text, mantissaEnd + 1, to); at < to; at++) {
      exponent = Math.min(exponent * 10 + (text[at] - '0'), HUGE_EXPONENT);
    }
    return text[mantissaEnd + 1] == '-' ? -exponent : exponent;
  }

  private static long pack(long unscaled, int scale) {
    return unscaled < 0 ? NONE : unscaled << SCALE_BITS | scale;
  }

  /** The value of the first {@code length} bytes, adding up pairs, then fours, then all eight. */
  private static long ofWord(long word, int length) {
    long digits = (word ^ Swar.ZEROS) << (Long.SIZE - length * Byte.SIZE);
    if (Swar.aboveNine(digits) != 0) {
      return NONE;
    }
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
  }

  private static long oneByOne(byte[] text, int from, int to) {
    long value = 0;
    for (int at = from; at < to; at++) {
      if (!isDigit(text[at])) {
        return NONE;
      }
      value = value * 10 + (text[at] - '0');
    }
    return value;
  }

  private static long plainOneByOne(byte[] text, int from, int to) {
    if (to - from > MAX_PLAIN_LENGTH) {
      return NONE;
    }
    long value = 0;
    int point = NONE;
    for (int at = from; at < to; at++) {
      if (isDigit(text[at])) {
        value = value * 10 + (text[at] - '0');
      } else if (text[at] == '.' && point == NONE && to - from > 1) {
        point = at;
      } else {
        return NONE;
      }
    }
    return from == to ? NONE : pack(value, point == NONE ? 0 : to - point - 1);
  }
}
