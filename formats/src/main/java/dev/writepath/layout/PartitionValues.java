package dev.writepath.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.data.Values;
import dev.writepath.format.value.IntervalPrinter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The text of a partition value, which is what Spark's {@code CAST(value AS STRING)} gives. */
public final class PartitionValues {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern(" HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
          .toFormatter(Locale.ROOT);

  private static final int HOURS_PER_DAY = 24;

  private PartitionValues() {}

  /** One of a transform's values as a folder's name has it, or null for a null. */
  public static @Nullable String text(
      PartitionTransform transform, ColumnVector values, int row, ZoneId zone) {
    if (!transform.isOfTime() || values.isNull(row)) {
      return text(values, row, zone);
    }
    long count = ((FixedVector) values).getLong(row);
    return switch (transform.kind()) {
      case YEAR -> Long.toString(PartitionTransform.EPOCH_YEAR + count);
      case MONTH -> YearMonth.of(PartitionTransform.EPOCH_YEAR, 1).plusMonths(count).toString();
      case DAY -> LocalDate.ofEpochDay(count).toString();
      default ->
          String.format(
              Locale.ROOT,
              "%s-%02d",
              LocalDate.ofEpochDay(Math.floorDiv(count, HOURS_PER_DAY)),
              Math.floorMod(count, HOURS_PER_DAY));
    };
  }

  /**
   * The text of one row of a scalar column, or null for a null.
   *
   * @param zone where a {@code TIMESTAMP} is read off the clock
   */
  public static @Nullable String text(ColumnVector column, int row, ZoneId zone) {
    Object value = Values.get(column, row);
    if (value == null) {
      return null;
    }
    return switch (column.type().kind()) {
      case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, STRING, DATE -> value.toString();
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case BINARY -> new String((byte[]) value, UTF_8);
      case TIMESTAMP -> TIMESTAMP.format(((Instant) value).atZone(zone));
      case TIMESTAMP_NTZ -> TIMESTAMP.format((LocalDateTime) value);
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> IntervalPrinter.text(column, row);
      case ARRAY, MAP, STRUCT ->
          throw new IllegalArgumentException("No folder is named after " + column.type().sql());
    };
  }
}
