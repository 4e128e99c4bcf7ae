package dev.writepath.data;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Single values as Java objects, for whatever happens once per file or partition, not per row.
 *
 * <p>The classes are {@code Boolean}, {@code Byte}, {@code Short}, {@code Integer}, {@code Long},
 * {@code Float}, {@code Double}, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code
 * LocalDate}, {@code Instant}, {@code LocalDateTime}, {@code Period} and {@code Duration}. Arrays
 * and structs are {@code List}s, and maps are {@code Map}s.
 */
public final class Values {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private Values() {}

  public static @Nullable Object get(ColumnVector vector, int row) {
    if (vector.isNull(row)) {
      return null;
    }
    return switch (vector.type().kind()) {
      case BOOLEAN -> ((FixedVector) vector).getBoolean(row);
      case BYTE -> (byte) ((FixedVector) vector).getLong(row);
      case SHORT -> (short) ((FixedVector) vector).getLong(row);
      case INT -> (int) ((FixedVector) vector).getLong(row);
      case LONG -> ((FixedVector) vector).getLong(row);
      case FLOAT -> ((FixedVector) vector).getFloat(row);
      case DOUBLE -> ((FixedVector) vector).getDouble(row);
      case DECIMAL -> getDecimal(vector, row);
      case STRING -> ((BytesVector) vector).getString(row);
      case BINARY -> ((BytesVector) vector).getBytes(row);
      case DATE -> LocalDate.ofEpochDay(((FixedVector) vector).getLong(row));
      case TIMESTAMP -> toInstant(((FixedVector) vector).getLong(row));
      case TIMESTAMP_NTZ -> toLocalDateTime(((FixedVector) vector).getLong(row));
      case YEAR_MONTH_INTERVAL ->
          Period.ofMonths((int) ((FixedVector) vector).getLong(row)).normalized();
      case DAY_TIME_INTERVAL -> Duration.of(((FixedVector) vector).getLong(row), ChronoUnit.MICROS);
      case ARRAY -> getArray((ListVector) vector, row);
      case MAP -> getMap((ListVector) vector, row);
      case STRUCT -> getStruct((StructVector) vector, row);
    };
  }

  public static void append(ColumnVector vector, @Nullable Object value) {
    if (value == null) {
      vector.appendNull();
      return;
    }
    switch (vector.type().kind()) {
      case BOOLEAN -> ((FixedVector) vector).appendBoolean((Boolean) value);
      case BYTE, SHORT, INT, LONG ->
          ((FixedVector) vector).appendLong(((Number) value).longValue());
      case FLOAT -> ((FixedVector) vector).appendFloat((Float) value);
      case DOUBLE -> ((FixedVector) vector).appendDouble((Double) value);
      case DECIMAL -> appendDecimal(vector, (BigDecimal) value);
      case STRING -> ((BytesVector) vector).appendString((String) value);
      case BINARY -> ((BytesVector) vector).append((byte[]) value);
      case DATE -> ((FixedVector) vector).appendLong(((LocalDate) value).toEpochDay());
      case TIMESTAMP -> ((FixedVector) vector).appendLong(toMicros((Instant) value));
      case TIMESTAMP_NTZ -> ((FixedVector) vector).appendLong(toMicros((LocalDateTime) value));
      case YEAR_MONTH_INTERVAL ->
          ((FixedVector) vector).appendLong(((Period) value).toTotalMonths());
      case DAY_TIME_INTERVAL ->
          ((FixedVector) vector).appendLong(toMicros(Instant.EPOCH.plus((Duration) value)));
      case ARRAY -> appendArray((ListVector) vector, (List<?>) value);
      case MAP -> appendMap((ListVector) vector, (Map<?, ?>) value);
      case STRUCT -> appendStruct((StructVector) vector, (List<?>) value);
    }
  }

  /** One row of a batch, with a value per column. */
  public static List<@Nullable Object> getRow(ColumnBatch batch, int row) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < batch.schema().size(); i++) {
      values.add(get(batch.column(i), row));
    }
    return values;
  }

  public static void appendRow(ColumnBatch batch, List<?> values) {
    requireOnePerField(batch.schema(), values);
    for (int i = 0; i < values.size(); i++) {
      append(batch.column(i), values.get(i));
    }
    batch.setSize(batch.size() + 1);
  }

  public static BigDecimal getDecimal(ColumnVector vector, int row) {
    int scale = ((DecimalType) vector.type()).scale();
    return vector instanceof FixedVector fixed
        ? BigDecimal.valueOf(fixed.getLong(row), scale)
        : new BigDecimal(new BigInteger(((BytesVector) vector).getBytes(row)), scale);
  }

  /**
   * Appends a decimal exactly.
   *
   * @throws ArithmeticException if it has more digits, on either side, than the type holds
   */
  public static void appendDecimal(ColumnVector vector, BigDecimal value) {
    DecimalType type = (DecimalType) vector.type();
    BigDecimal least = value.stripTrailingZeros();
    // Checked before scaling, which would spell out every digit of 1E+999999999.
    if (least.signum() != 0
        && (least.scale() > type.scale()
            || (long) least.precision() - least.scale() > type.precision() - type.scale())) {
      throw new ArithmeticException(value + " does not fit " + type.sql());
    }
    BigInteger unscaled = least.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
    if (vector instanceof FixedVector fixed) {
      fixed.appendLong(unscaled.longValueExact());
    } else {
      ((BytesVector) vector).append(unscaled.toByteArray());
    }
  }

  public static Instant toInstant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }

  public static LocalDateTime toLocalDateTime(long micros) {
    return LocalDateTime.ofInstant(toInstant(micros), ZoneOffset.UTC);
  }

  @SuppressWarnings("JavaInstantGetSecondsGetNano")
  public static long toMicros(Instant instant) {
    // The earliest timestamps lie in a second whose start is out of range, so count from its end.
    int borrowed = instant.getEpochSecond() < 0 ? 1 : 0;
    return Math.addExact(
        Math.multiplyExact(instant.getEpochSecond() + borrowed, MICROS_PER_SECOND),
        instant.getNano() / 1000 - borrowed * MICROS_PER_SECOND);
  }

  public static long toMicros(LocalDateTime time) {
    return toMicros(time.toInstant(ZoneOffset.UTC));
  }

  private static List<@Nullable Object> getArray(ListVector vector, int row) {
    List<@Nullable Object> items = new ArrayList<>();
    for (int i = vector.start(row); i < vector.end(row); i++) {
      items.add(get(vector.elements(), i));
    }
    return items;
  }

  private static Map<@Nullable Object, @Nullable Object> getMap(ListVector vector, int row) {
    StructVector entries = (StructVector) vector.elements();
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = vector.start(row); i < vector.end(row); i++) {
      map.put(get(entries.field(0), i), get(entries.field(1), i));
    }
    return map;
  }

  private static List<@Nullable Object> getStruct(StructVector vector, int row) {
    List<@Nullable Object> members = new ArrayList<>();
    for (int i = 0; i < ((StructType) vector.type()).size(); i++) {
      members.add(get(vector.field(i), row));
    }
    return members;
  }

  /** A column left a value short would put every later value in the wrong row. */
  private static void requireOnePerField(StructType type, List<?> values) {
    if (values.size() != type.size()) {
      throw new IllegalArgumentException(values.size() + " values do not fit " + type.sql());
    }
  }

  private static void appendArray(ListVector vector, List<?> items) {
    items.forEach(item -> append(vector.elements(), item));
    vector.endRow();
  }

  private static void appendMap(ListVector vector, Map<?, ?> map) {
    map.forEach((key, value) -> append(vector.elements(), Arrays.asList(key, value)));
    vector.endRow();
  }

  private static void appendStruct(StructVector vector, List<?> members) {
    requireOnePerField((StructType) vector.type(), members);
    for (int i = 0; i < members.size(); i++) {
      append(vector.field(i), members.get(i));
    }
    vector.endRow();
  }
}
