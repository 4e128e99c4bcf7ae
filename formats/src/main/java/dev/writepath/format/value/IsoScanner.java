package dev.writepath.format.value;

import java.time.Year;

/**
 * Takes apart the ISO-like spellings of dates and times that Spark reads.
 *
 * <p>They are {@code [+-]yyyy[-m[-d[( |T)[h[:m[:s[.fraction]][zone]]]]]]}, with up to seven digits
 * of year and one or two for each later part.
 */
public final class IsoScanner {
  public static final long NOT_A_DATE = Long.MIN_VALUE;
  public static final int USUAL_DATE_LENGTH = "yyyy-mm-dd".length();

  private static final int MAX_YEAR_DIGITS = 7;
  private static final int MICRO_DIGITS = 6;
  private static final long DAYS_FROM_YEAR_ZERO_TO_1970 = 719_528;
  private static final int[] DAYS_BEFORE_MONTH = {
    0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365
  };

  private byte[] text = {};
  private int at;
  private int end;

  private long epochDay;
  private int secondOfDay;
  private int micros;

  /** Reads a date and any time of day. What follows the time is left for {@link #zoneStart}. */
  public boolean scan(byte[] text, int from, int to) {
    this.text = text;
    end = to;
    secondOfDay = 0;
    micros = 0;
    epochDay = to - from >= USUAL_DATE_LENGTH ? usualDate(text, from) : NOT_A_DATE;
    at = from + USUAL_DATE_LENGTH;
    if (epochDay == NOT_A_DATE) {
      at = from;
      epochDay = anyDate();
    }
    return epochDay != NOT_A_DATE && (at == end || ((skip(' ') || skip('T')) && time()));
  }

  public long epochDay() {
    return epochDay;
  }

  public int secondOfDay() {
    return secondOfDay;
  }

  public int micros() {
    return micros;
  }

  /** Where the scan stopped: the end of the text, unless a zone follows. */
  public int zoneStart() {
    return at;
  }

  /** The day that ten bytes spell as {@code yyyy-mm-dd}, or {@link #NOT_A_DATE}. */
  public static long usualDate(byte[] text, int from) {
    // The eight digits as one word, which is checked and added up in pairs all at once.
    long start = Swar.get(text, from);
    long end = Swar.get(text, from + 2);
    long digits =
        ((start & 0xFFFFFFFFL) | (start >>> 8 & 0xFFFF00000000L) | (end & 0xFFFF000000000000L))
            ^ Swar.ZEROS;
    if (Swar.aboveNine(digits) != 0 || text[from + 4] != '-' || text[from + 7] != '-') {
      return NOT_A_DATE;
    }
    long pairs = digits * 10 + (digits >>> 8);
    int year = (int) (pairs & 0xFF) * 100 + (int) (pairs >>> 16 & 0xFF);
    return toEpochDay(year, (int) (pairs >>> 32 & 0xFF), (int) (pairs >>> 48 & 0xFF));
  }

  private static long toEpochDay(int year, int month, int day) {
    if (month < 1 || month > 12 || day < 1) {
      return NOT_A_DATE;
    }
    int daysBefore = DAYS_BEFORE_MONTH[month - 1];
    if (day > DAYS_BEFORE_MONTH[month] - daysBefore
        && !(month == 2 && day == 29 && Year.isLeap(year))) {
      return NOT_A_DATE;
    }
    // The last year whose February is over: this one from March on. Written without a branch,
    // which dates in no order would mispredict.
    int passed = year + ((month - 3) >> 31);
    int centuries = Math.floorDiv(passed, 100);
    long leapDays = (passed >> 2) - centuries + (centuries >> 2) + 1L;
    return 365L * year + leapDays + daysBefore + day - 1 - DAYS_FROM_YEAR_ZERO_TO_1970;
  }

  private long anyDate() {
    int sign = skip('-') ? -1 : 1;
    if (sign > 0) {
      skip('+');
    }
    int start = at;
    int year = number(4, MAX_YEAR_DIGITS);
    if (year < 0) {
      return NOT_A_DATE;
    }
    if (at == end) {
      // Five digits alone are more likely a spreadsheet's day number than a year.
      return at - start == 4 ? toEpochDay(sign * year, 1, 1) : NOT_A_DATE;
    }
    int month = skip('-') ? number(1, 2) : Digits.NONE;
    return toEpochDay(sign * year, month, nextPart('-', 1));
  }

  private boolean time() {
    if (at == end) {
      return true;
    }
    int hour = number(1, 2);
    int minute = nextPart(':', 0);
    boolean hasSeconds = skip(':');
    int second = hasSeconds ? number(1, 2) : 0;
    secondOfDay = (hour * 60 + minute) * 60 + second;
    boolean inRange = (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60;
    return inRange && (!hasSeconds || !skip('.') || fraction());
  }

  private boolean fraction() {
    int digits = 0;
    for (; at < end && Digits.isDigit(text[at]); at++) {
      if (digits < MICRO_DIGITS) {
        micros = micros * 10 + (text[at] - '0');
        digits++;
      } else if (text[at] != '0') {
        return false;
      }
    }
    micros *= (int) Digits.powerOfTen(MICRO_DIGITS - digits);
    return true;
  }

  private int nextPart(char separator, int atEnd) {
    if (at == end) {
      return atEnd;
    }
    return skip(separator) ? number(1, 2) : Digits.NONE;
  }

  private int number(int leastDigits, int mostDigits) {
    int start = at;
    int value = 0;
    for (; at < end && Digits.isDigit(text[at]); at++) {
      value = value * 10 + (text[at] - '0');
    }
    return at - start < leastDigits || at - start > mostDigits ? Digits.NONE : value;
  }

  private boolean skip(char character) {
    if (at < end && text[at] == character) {
      at++;
      return true;
    }
    return false;
  }
}
