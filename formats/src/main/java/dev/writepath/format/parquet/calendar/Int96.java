package dev.writepath.format.parquet.calendar;

/** An INT96 timestamp: the nanosecond of the day, followed by the Julian day, low bytes first. */
public final class Int96 {
  public static final int BYTES = Long.BYTES + Integer.BYTES;

  private static final long NANOS_PER_MICRO = 1000;
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final long MAX_DAYS = Long.MAX_VALUE / MICROS_PER_DAY;
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;

  private Int96() {}

  public static long nanoOfDay(long micros) {
    return Math.floorMod(micros, MICROS_PER_DAY) * NANOS_PER_MICRO;
  }

  public static int julianDay(long micros) {
    return (int) Math.floorDiv(micros, MICROS_PER_DAY) + JULIAN_DAY_OF_1970;
  }

  /** Whether {@link #micros} can tell that day from every other. */
  public static boolean isInRange(long julianDay) {
    return julianDay >= -MAX_DAYS && julianDay - JULIAN_DAY_OF_1970 <= MAX_DAYS;
  }

  /**
   * The microseconds since 1970. Spark's count from the first Julian day overflows for the last
   * 6,700 years that a timestamp can have, and this sum overflows back.
   */
  public static long micros(long julianDay, long microOfDay) {
    return (julianDay - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + microOfDay;
  }
}
