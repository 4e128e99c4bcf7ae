package dev.writepath.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.Values;
import dev.writepath.format.value.IntervalPrinter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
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

  private PartitionValues() {}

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
