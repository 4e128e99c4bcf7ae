package dev.writepath.it.cases;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;

/**
 * Days and times as {@code expected.json} spells them.
 *
 * @param hybridZone null, unless the stored numbers count in the old Julian-Gregorian calendar
 */
record Spelling(ZoneId hybridZone) {
  static final Spelling PROLEPTIC = new Spelling(null);

  private static final DateTimeFormatter MICROS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS");

  String day(long days) {
    return (hybridZone == null
            ? LocalDate.ofEpochDay(days)
            : hybrid(TimeUnit.DAYS.toMicros(days), ZoneOffset.UTC).toLocalDate())
        .toString();
  }

  String instant(long micros) {
    Instant instant =
        hybridZone == null
            ? Instant.EPOCH.plus(micros, ChronoUnit.MICROS)
            : hybrid(micros, hybridZone).atZone(hybridZone).toInstant();
    return MICROS.format(instant.atOffset(ZoneOffset.UTC)) + "Z";
  }

  static String wallClock(long micros) {
    return PROLEPTIC.instant(micros).replace("Z", "");
  }

  private static LocalDateTime hybrid(long micros, ZoneId zone) {
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone));
    calendar.setTimeInMillis(Math.floorDiv(micros, 1000));
    int year = calendar.get(Calendar.YEAR);
    return LocalDateTime.of(
        calendar.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
        calendar.get(Calendar.MONTH) + 1,
        calendar.get(Calendar.DAY_OF_MONTH),
        calendar.get(Calendar.HOUR_OF_DAY),
        calendar.get(Calendar.MINUTE),
        calendar.get(Calendar.SECOND),
        Math.floorMod(micros, 1_000_000) * 1000);
  }
}
