package dev.writepath.format.value.notation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.value.Ascii;
import dev.writepath.format.value.Digits;
import java.time.Month;
import java.util.Locale;
import java.util.stream.Stream;

/** Dates with a year of four digits, and any time after them on a clock of 24 or 12 hours. */
final class DateRespeller extends Respeller {
  private static final String SEPARATORS = "/.-";
  private static final int SHORT_NAME_LENGTH = 3;
  private static final int HALF_DAY_HOURS = 12;
  private static final byte[] AM = "am".getBytes(UTF_8);
  private static final byte[] PM = "pm".getBytes(UTF_8);
  private static final byte[][] MONTHS =
      Stream.of(Month.values())
          .map(month -> month.name().toLowerCase(Locale.ROOT).getBytes(UTF_8))
          .toArray(byte[][]::new);

  private final Notation notation;

  private byte[] text = {};
  private int at;
  private int end;

  DateRespeller(Notation notation) {
    this.notation = notation;
  }

  /** Dates with different separators have different authors, who may differ on the order too. */
  @Override
  public boolean isCertain(int signs) {
    return notation == Notation.YEAR_FIRST || Integer.bitCount(signs) <= 1;
  }

  @Override
  int rewrite(byte[] text, int from, int to) {
    this.text = text;
    at = from;
    end = to;
    int signs =
        switch (notation) {
          case YEAR_FIRST -> yearFirst();
          case MONTH_NAME -> withMonthName();
          default -> yearLast();
        };
    return signs != FOREIGN && (at == end || time()) ? signs : FOREIGN;
  }

  private int yearFirst() {
    int year = number(4, 4);
    char separator = at < end && text[at] == '.' ? '.' : '/';
    // 2024.1.5 is more likely a version.
    int leastDigits = separator == '.' ? 2 : 1;
    int month = skip(separator) ? number(leastDigits, 2) : Digits.NONE;
    int day = skip(separator) ? number(leastDigits, 2) : Digits.NONE;
    return writeDate(year, month, day) ? 0 : FOREIGN;
  }

  private int yearLast() {
    int first = number(1, 2);
    int separator = at < end ? SEPARATORS.indexOf(text[at++]) : -1;
    int second = number(1, 2);
    if (separator < 0 || !skip(SEPARATORS.charAt(separator))) {
      return FOREIGN;
    }
    int year = number(4, 4);
    boolean isDate =
        notation == Notation.DAY_FIRST
            ? writeDate(year, second, first)
            : writeDate(year, first, second);
    return isDate ? 1 << separator : FOREIGN;
  }

  /** Such as {@code 31-Dec-2024}, {@code 31DEC2024} and {@code December 31, 2024}. */
  private int withMonthName() {
    boolean isDayFirst = Digits.isDigit(text[at]);
    int first = isDayFirst ? number(1, 2) : monthName();
    skipPunctuation();
    int second = isDayFirst ? monthName() : number(1, 2);
    skipPunctuation();
    int year = number(4, 4);
    boolean isDate = isDayFirst ? writeDate(year, second, first) : writeDate(year, first, second);
    return isDate ? 0 : FOREIGN;
  }

  private int monthName() {
    int start = at;
    while (at < end && Ascii.isLetter(text[at])) {
      at++;
    }
    for (int month = 0; month < MONTHS.length && at - start >= SHORT_NAME_LENGTH; month++) {
      if (Ascii.abbreviates(MONTHS[month], text, start, at)) {
        return month + 1;
      }
    }
    return Digits.NONE;
  }

  private boolean writeDate(int year, int month, int day) {
    if ((year | month | day) < 0) {
      return false;
    }
    out.writeDigits(year, 4);
    out.write('-');
    out.writeDigits(month, 2);
    out.write('-');
    out.writeDigits(day, 2);
    return true;
  }

  /** Rewrites the hour, and copies the rest of the time and any zone. */
  private boolean time() {
    skip(',');
    int hour = skip(' ') || skip('T') ? number(1, 2) : Digits.NONE;
    int minutes = at;
    while (at < end && (Digits.isDigit(text[at]) || text[at] == ':' || text[at] == '.')) {
      at++;
    }
    int clockEnd = at;
    skip(' ');
    boolean isAfternoon = skip(PM);
    if (isAfternoon || skip(AM)) {
      boolean isOnDial = hour >= 1 && hour <= HALF_DAY_HOURS;
      hour = isOnDial ? hour % HALF_DAY_HOURS + (isAfternoon ? HALF_DAY_HOURS : 0) : Digits.NONE;
    } else {
      at = clockEnd;
    }
    if (hour < 0) {
      return false;
    }
    out.write(' ');
    out.writeDigits(hour, 2);
    out.write(text, minutes, clockEnd - minutes);
    out.write(text, at, end - at);
    return at == end || !Digits.isDigit(text[at]);
  }

  private int number(int leastDigits, int mostDigits) {
    int start = at;
    at = Digits.skipDigits(text, at, end);
    return at - start < leastDigits || at - start > mostDigits
        ? Digits.NONE
        : (int) Digits.whole(text, start, at);
  }

  private void skipPunctuation() {
    if (at < end && (text[at] == ',' || SEPARATORS.indexOf(text[at]) >= 0)) {
      at++;
    }
    skip(' ');
  }

  private boolean skip(char character) {
    boolean isNext = at < end && text[at] == character;
    at += isNext ? 1 : 0;
    return isNext;
  }

  private boolean skip(byte[] word) {
    boolean isNext = Ascii.spells(word, text, at, Math.min(at + word.length, end));
    at += isNext ? word.length : 0;
    return isNext;
  }
}
