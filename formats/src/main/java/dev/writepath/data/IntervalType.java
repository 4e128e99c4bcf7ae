package dev.writepath.data;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** The ANSI intervals. A value counts months or microseconds, whichever fields its type shows. */
public enum IntervalType implements DataType {
  YEAR(Unit.YEAR, Unit.YEAR),
  YEAR_TO_MONTH(Unit.YEAR, Unit.MONTH),
  MONTH(Unit.MONTH, Unit.MONTH),
  DAY(Unit.DAY, Unit.DAY),
  DAY_TO_HOUR(Unit.DAY, Unit.HOUR),
  DAY_TO_MINUTE(Unit.DAY, Unit.MINUTE),
  DAY_TO_SECOND(Unit.DAY, Unit.SECOND),
  HOUR(Unit.HOUR, Unit.HOUR),
  HOUR_TO_MINUTE(Unit.HOUR, Unit.MINUTE),
  HOUR_TO_SECOND(Unit.HOUR, Unit.SECOND),
  MINUTE(Unit.MINUTE, Unit.MINUTE),
  MINUTE_TO_SECOND(Unit.MINUTE, Unit.SECOND),
  SECOND(Unit.SECOND, Unit.SECOND);

  /** One field of an interval. */
  public enum Unit {
    YEAR(12),
    MONTH(1),
    DAY(86_400_000_000L),
    HOUR(3_600_000_000L),
    MINUTE(60_000_000),
    SECOND(1_000_000);

    private final long size;

    Unit(long size) {
      this.size = size;
    }

    /** In months or microseconds. */
    public long size() {
      return size;
    }

    /** What stands between this field and the one before it. */
    public char separator() {
      return switch (this) {
        case YEAR, MONTH -> '-';
        case DAY, HOUR -> ' ';
        case MINUTE, SECOND -> ':';
      };
    }
  }

  private final Unit first;
  private final Unit last;

  IntervalType(Unit first, Unit last) {
    this.first = first;
    this.last = last;
  }

  /** The type whose {@link #sql} is {@code text}, in any case. */
  public static Optional<IntervalType> named(String text) {
    return Arrays.stream(values()).filter(type -> type.sql().equalsIgnoreCase(text)).findFirst();
  }

  /** The fields, largest first. */
  public List<Unit> units() {
    return List.copyOf(EnumSet.range(first, last));
  }

  /** The fields as SQL names them, such as {@code DAY TO SECOND}. */
  public String qualifier() {
    return name().replace('_', ' ');
  }

  /** The integer type that Parquet and ORC keep the count in. */
  public ScalarType storedAs() {
    return kind() == Kind.YEAR_MONTH_INTERVAL ? ScalarType.INT : ScalarType.LONG;
  }

  @Override
  public Kind kind() {
    return first == Unit.YEAR || first == Unit.MONTH
        ? Kind.YEAR_MONTH_INTERVAL
        : Kind.DAY_TIME_INTERVAL;
  }

  @Override
  public String sql() {
    return "INTERVAL " + qualifier();
  }
}
