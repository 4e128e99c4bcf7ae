package dev.writepath.format.parquet;

import dev.writepath.data.ArrayType;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Random columns of every scalar type, rich in limits, nulls, repeats and shared prefixes. */
final class RandomColumns {
  private static final double[] SPECIAL_DOUBLES = {
    0.0, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Double.NaN
  };
  private static final String[] PIECES = {"a", "b", "\0", "é", "😀", "abcdefg", "x".repeat(70)};

  private final Random random;

  RandomColumns(Random random) {
    this.random = random;
  }

  int pick(int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  ColumnBatch batch(int columns, int rows) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < columns; i++) {
      fields.add(new Field("c" + i, type()));
    }
    ColumnBatch batch = new ColumnBatch(new StructType(fields));
    for (int i = 0; i < columns; i++) {
      fill(batch.column(i), rows);
    }
    batch.setSize(rows);
    return batch;
  }

  /** Columns of arrays, maps, structs and scalars, nested up to three deep. */
  ColumnBatch nestedBatch(int rows) {
    ColumnBatch batch = new ColumnBatch(struct(3));
    for (int row = 0; row < rows; row++) {
      Values.appendRow(batch, members(batch.schema()));
    }
    return batch;
  }

  private StructType struct(int depth) {
    List<Field> fields = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      fields.add(new Field("c" + i, nestedType(depth)));
    }
    return new StructType(fields);
  }

  private DataType nestedType(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(4)) {
      case 0 -> type();
      case 1 -> new ArrayType(nestedType(depth - 1));
      case 2 -> new MapType(nestedType(random.nextInt(depth)), nestedType(depth - 1));
      default -> struct(depth - 1);
    };
  }

  private List<@Nullable Object> members(StructType struct) {
    List<@Nullable Object> members = new ArrayList<>();
    struct.fields().forEach(field -> members.add(valueOrNull(field.type())));
    return members;
  }

  private List<@Nullable Object> elements(ArrayType array) {
    List<@Nullable Object> elements = new ArrayList<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      elements.add(valueOrNull(array.element()));
    }
    return elements;
  }

  private Map<Object, @Nullable Object> entries(MapType map) {
    Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (int i = random.nextInt(4); i > 0; i--) {
      entries.put(value(map.key()), valueOrNull(map.value()));
    }
    return entries;
  }

  private @Nullable Object valueOrNull(DataType type) {
    return random.nextInt(5) == 0 ? null : value(type);
  }

  private DataType type() {
    if (random.nextInt(4) == 0) {
      int precision = random.nextInt(1, DecimalType.MAX_PRECISION + 1);
      return new DecimalType(precision, random.nextInt(precision + 1));
    }
    return ScalarType.values()[random.nextInt(ScalarType.values().length)];
  }

  private void fill(ColumnVector vector, int rows) {
    List<Object> distinct =
        Stream.generate(() -> value(vector.type())).limit(pick(1, 2, 5, 40, 1000)).toList();
    int nullPercent = pick(0, 0, 1, 50, 95, 100);
    int longestRun = pick(1, 1, 10, 100);
    while (vector.size() < rows) {
      Object value =
          random.nextInt(100) < nullPercent ? null : distinct.get(random.nextInt(distinct.size()));
      for (int i = random.nextInt(longestRun); i >= 0; i--) {
        Values.append(vector, value);
      }
    }
  }

  private Object value(DataType type) {
    long bits = random.nextLong() >> pick(0, 0, 30, 60);
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case INT -> (int) bits;
      case LONG -> bits;
      case FLOAT -> (float) nextDouble();
      case DOUBLE -> nextDouble();
      case DECIMAL -> nextDecimal((DecimalType) type);
      case STRING -> nextString();
      case BINARY -> nextBytes();
      case DATE -> LocalDate.ofEpochDay(bits % 1_000_000);
      case TIMESTAMP -> Instant.EPOCH.plus(bits >> 4, ChronoUnit.MICROS);
      case YEAR_MONTH_INTERVAL -> Period.ofMonths((int) bits).normalized();
      case DAY_TIME_INTERVAL -> Duration.of(bits, ChronoUnit.MICROS);
      case TIMESTAMP_NTZ -> Values.toLocalDateTime(bits >> 4);
      case ARRAY -> elements((ArrayType) type);
      case MAP -> entries((MapType) type);
      case STRUCT -> members((StructType) type);
    };
  }

  private double nextDouble() {
    return random.nextInt(3) == 0
        ? SPECIAL_DOUBLES[random.nextInt(SPECIAL_DOUBLES.length)]
        : random.nextGaussian();
  }

  private BigDecimal nextDecimal(DecimalType type) {
    BigInteger bound = BigInteger.TEN.pow(type.precision());
    BigInteger digits =
        random.nextInt(8) == 0
            ? bound.subtract(BigInteger.ONE)
            : new BigInteger(random.nextInt(130), random).mod(bound);
    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
  }

  private String nextString() {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(6); i > 0; i--) {
      text.append(PIECES[random.nextInt(PIECES.length)]);
    }
    return text.toString();
  }

  private byte[] nextBytes() {
    byte[] bytes = new byte[random.nextInt(12)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) pick(0, 0, 0, 0x7F, 0x80, 0xFF);
    }
    return bytes;
  }
}
