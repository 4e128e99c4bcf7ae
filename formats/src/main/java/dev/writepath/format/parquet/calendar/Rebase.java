package dev.writepath.format.parquet.calendar;

import dev.writepath.data.Values;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.time.LocalDate;
import java.time.ZoneId;

/**
 * What happens to a date before 1582-10-15, or a timestamp before 1900, on its way to or from a
 * file.
 *
 * @param zone where timestamps keep their time of day
 * @param setting the name of what chose the mode, for errors
 */
public record Rebase(Mode mode, ZoneId zone, String setting) {
  /** The footer key for the version of Spark that wrote a file. */
  public static final String VERSION_KEY = "org.apache.spark.version";

  /** Present if dates and INT64 timestamps are in the hybrid calendar. */
  public static final String LEGACY_DATETIME_KEY = "org.apache.spark.legacyDateTime";

  /** Present if INT96 timestamps are in the hybrid calendar. */
  public static final String LEGACY_INT96_KEY = "org.apache.spark.legacyINT96";

  /** The zone in which timestamps were moved to the hybrid calendar. */
  public static final String ZONE_KEY = "org.apache.spark.timeZone";

  /** Spark's names for the choices. */
  public enum Mode {
    /** The file is in the proleptic Gregorian calendar, as batches are. */
    CORRECTED,
    /** The file is in the hybrid calendar. */
    LEGACY,
    /** A value on which the two disagree is an error. */
    EXCEPTION
  }

  public long readDays(long days) {
    return movesDays(days, Condition.VALUE_DOES_NOT_FIT)
        ? HybridCalendar.toGregorianDays(days)
        : days;
  }

  public long writeDays(long days) {
    return movesDays(days, Condition.TASK_WRITE_FAILED) ? HybridCalendar.toHybridDays(days) : days;
  }

  public long readMicros(long micros) {
    return movesMicros(micros, Condition.VALUE_DOES_NOT_FIT)
        ? HybridCalendar.toGregorianMicros(micros, zone)
        : micros;
  }

  public long writeMicros(long micros) {
    return movesMicros(micros, Condition.TASK_WRITE_FAILED)
        ? HybridCalendar.toHybridMicros(micros, zone)
        : micros;
  }

  private boolean movesDays(long days, Condition refusal) {
    boolean old = days < HybridCalendar.FIRST_COMMON_DAY;
    if (old && mode == Mode.EXCEPTION) {
      throw ambiguous(refusal, LocalDate.ofEpochDay(days).toString());
    }
    return old && mode == Mode.LEGACY;
  }

  private boolean movesMicros(long micros, Condition refusal) {
    boolean old = micros < HybridCalendar.FIRST_COMMON_MICROS;
    if (old && mode == Mode.EXCEPTION) {
      throw ambiguous(refusal, Values.toInstant(micros).toString());
    }
    return old && mode == Mode.LEGACY;
  }

  private WriteException ambiguous(Condition condition, String value) {
    return condition.error(
        "%s means another time to Spark 2 and Hive than to later programs. Set %s to LEGACY for "
            + "their calendar, or to CORRECTED to take the value as it is.",
        value, setting);
  }
}
