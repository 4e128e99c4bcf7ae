package dev.writepath.format.parquet.calendar;

import dev.writepath.data.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/**
 * Moves a count of days or microseconds between {@code java.time}'s calendar and that of {@code
 * java.util}, so that the date and the time of day read the same in both.
 */
final class HybridCalendar {
  private static final LocalDate FIRST_SKIPPED_DATE = LocalDate.of(1582, 10, 5);
  private static final LocalDate FIRST_GREGORIAN_DATE = LocalDate.of(1582, 10, 15);
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final int MICROS_PER_MILLI = 1000;
  private static final int NANOS_PER_MILLI = 1_000_000;

  /** From this day on, the calendars agree on dates. */
  static final long FIRST_COMMON_DAY = FIRST_GREGORIAN_DATE.toEpochDay();

  /** They agree on instants only from 1900, before which {@code java.util} knows no zone rules. */
  static final long FIRST_COMMON_MICROS = Values.toMicros(Instant.parse("1900-01-01T00:00:00Z"));

  private HybridCalendar() {}

  static long toGregorianDays(long days) {
    return reading(days * MILLIS_PER_DAY, ZoneOffset.UTC).toLocalDate().toEpochDay();
  }

  static long toHybridDays(long days) {
    long millis = hybridMillis(LocalDate.ofEpochDay(days).atStartOfDay(), ZoneOffset.UTC);
    return Math.floorDiv(millis, MILLIS_PER_DAY);
  }

  static long toGregorianMicros(long micros, ZoneId zone) {
    LocalDateTime reading = reading(Math.floorDiv(micros, MICROS_PER_MILLI), zone);
    return withMicrosOf(micros, reading.atZone(zone).toInstant().toEpochMilli());
  }

  static long toHybridMicros(long micros, ZoneId zone) {
    LocalDateTime reading = LocalDateTime.ofInstant(Values.toInstant(micros), zone);
    return withMicrosOf(micros, hybridMillis(reading, zone));
  }

  private static long withMicrosOf(long micros, long millis) {
    return Math.multiplyExact(millis, MICROS_PER_MILLI) + Math.floorMod(micros, MICROS_PER_MILLI);
  }

  private static LocalDateTime reading(long millis, ZoneId zone) {
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone));
    calendar.setTimeInMillis(millis);
    int year = calendar.get(Calendar.YEAR);
    boolean beforeChrist = calendar.get(Calendar.ERA) == GregorianCalendar.BC;
    // The day is added because the Julian calendar has leap days that the Gregorian one lacks.
    return LocalDate.of(beforeChrist ? 1 - year : year, calendar.get(Calendar.MONTH) + 1, 1)
        .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            calendar.get(Calendar.HOUR_OF_DAY),
            calendar.get(Calendar.MINUTE),
            calendar.get(Calendar.SECOND),
            calendar.get(Calendar.MILLISECOND) * NANOS_PER_MILLI);
  }

  private static long hybridMillis(LocalDateTime reading, ZoneId zone) {
    LocalDate date = reading.toLocalDate();
    if (!date.isBefore(FIRST_SKIPPED_DATE) && date.isBefore(FIRST_GREGORIAN_DATE)) {
      date = FIRST_GREGORIAN_DATE;
    }
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone));
    calendar.clear();
    calendar.set(
        date.getYear(),
        date.getMonthValue() - 1,
        date.getDayOfMonth(),
        reading.getHour(),
        reading.getMinute(),
        reading.getSecond());
    return calendar.getTimeInMillis() + reading.getNano() / NANOS_PER_MILLI;
  }
}
