package dev.writepath.format.orc;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.TimeZone;

/**
 * Converts between our dates and times and the numbers in an ORC file.
 *
 * <p>Those numbers are {@code java.sql}'s. Its calendar is Julian before October 1582, unless the
 * file says otherwise, and its zones have no history before 1900. As in Spark, a conversion keeps
 * what the calendar and the wall clock show.
 */
final class OrcCalendar {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final long FIRST_SECOND_OF_1900 =
      LocalDate.of(1900, 1, 1).toEpochDay() * SECONDS_PER_DAY;

  /** The first of March of the Julian year 0. Counted from March, a year ends in its leap day. */
  private static final long JULIAN_ORIGIN = -719_470;

  private static final long DAYS_PER_FOUR_JULIAN_YEARS = 1461;

  private final TimeZone zone;
  private final ZoneRules rules;
  private final boolean proleptic;

  /** A calendar that is Gregorian throughout if {@code proleptic}. */
  OrcCalendar(TimeZone zone, boolean proleptic) {
    this.zone = zone;
    this.rules = zone.toZoneId().getRules();
    this.proleptic = proleptic;
  }

  /** The ten days that the reform of the calendar skipped become the day after them. */
  long toStoredDay(long day) {
    if (proleptic || day >= FIRST_GREGORIAN_DAY) {
      return day;
    }
    LocalDate date = LocalDate.ofEpochDay(day);
    int year = date.getMonthValue() >= 3 ? date.getYear() : date.getYear() - 1;
    return Math.min(FIRST_GREGORIAN_DAY, julianMarch(year) + day - gregorianMarch(year));
  }

  /** A leap day that only the Julian calendar has becomes the first of March. */
  long fromStoredDay(long day) {
    if (proleptic || day >= FIRST_GREGORIAN_DAY) {
      return day;
    }
    int year = (int) Math.floorDiv(4 * (day - JULIAN_ORIGIN) + 3, DAYS_PER_FOUR_JULIAN_YEARS);
    return gregorianMarch(year) + day - julianMarch(year);
  }

  long toStoredSecond(long second) {
    if (second >= FIRST_SECOND_OF_1900) {
      return second;
    }
    long clock = second + rules.getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
    long day = Math.floorDiv(clock, SECONDS_PER_DAY);
    return clock + (toStoredDay(day) - day) * SECONDS_PER_DAY - storedOffset(second);
  }

  long fromStoredSecond(long second) {
    if (second >= FIRST_SECOND_OF_1900) {
      return second;
    }
    long clock = second + storedOffset(second);
    long day = Math.floorDiv(clock, SECONDS_PER_DAY);
    clock += (fromStoredDay(day) - day) * SECONDS_PER_DAY;
    return LocalDateTime.ofEpochSecond(clock, 0, ZoneOffset.UTC)
        .atZone(zone.toZoneId())
        .withLaterOffsetAtOverlap()
        .toEpochSecond();
  }

  private long storedOffset(long second) {
    return zone.getOffset(second * 1000) / 1000;
  }

  private static long julianMarch(int year) {
    return JULIAN_ORIGIN + Math.floorDiv(year * DAYS_PER_FOUR_JULIAN_YEARS, 4);
  }

  private static long gregorianMarch(int year) {
    return LocalDate.of(year, 3, 1).toEpochDay();
  }
}
