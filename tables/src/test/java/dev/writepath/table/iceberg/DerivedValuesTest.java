package dev.writepath.table.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.layout.DerivedValues;
import dev.writepath.layout.PartitionLevel;
import dev.writepath.layout.PartitionTransform;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.Type;
import org.junit.jupiter.api.Test;

/** Holds the values that tasks compute to those of Iceberg's own transforms. */
class DerivedValuesTest {
  private static final long SEED = 20240301;
  private static final long MICROS_PER_HOUR = 3_600_000_000L;
  private static final Identifier TABLE = Identifier.parse("table:db.t");
  private static final StructType COLUMNS =
      StructType.parse(
          "i INT, l BIGINT, d18 DECIMAL(18,2), d38 DECIMAL(38,4), s STRING, b BINARY, d DATE, ts TIMESTAMP, ntz TIMESTAMP_NTZ");
  private static final int[] CODE_POINTS = {'a', ' ', 0, 0xe9, 0x20ac, 0xffff, 0x1f600, 0x10ffff};

  private final Random random = new Random(SEED);

  @Test
  void everyTransformAgreesWithIceberg() {
    ColumnBatch rows = new ColumnBatch(COLUMNS);
    for (int row = 0; row < 2000; row++) {
      for (int column = 0; column < COLUMNS.size(); column++) {
        Values.append(
            rows.column(column), row % 50 == 0 ? null : any(COLUMNS.field(column).type()));
      }
      rows.endRow();
    }
    Schema schema = IcebergTypes.toIceberg(COLUMNS);
    List<String> forms = new ArrayList<>(List.of("year(%s)", "month(%s)", "day(%s)", "hour(%s)"));
    for (int number : List.of(1, 3, 16, 1000, Integer.MAX_VALUE)) {
      forms.addAll(List.of("bucket(" + number + ", %s)", "truncate(" + number + ", %s)"));
    }
    int compared = 0;
    for (String form : forms) {
      for (Field column : COLUMNS.fields()) {
        String term = form.formatted(column.name());
        if (PartitionTransform.parse(term).transform().takes(column.type())) {
          compare(term, schema, rows);
          compared++;
        }
      }
    }
    assertThat(compared).isEqualTo(11 + 5 * (9 + 6));
  }

  private static void compare(String term, Schema schema, ColumnBatch rows) {
    PartitionSpec spec = IcebergPartitions.spec(TABLE, schema, List.of(term));
    PartitionLevel level = IcebergPartitions.levels(TABLE, schema, spec).get(0);
    assertThat(level.describe(COLUMNS)).isEqualTo(term);
    Function<Object, ?> iceberg =
        bind(spec.fields().get(0).transform(), schema.findType(spec.fields().get(0).sourceId()));
    ColumnVector ours = new DerivedValues(level, COLUMNS, ZoneOffset.UTC).of(rows);
    for (int row = 0; row < rows.size(); row++) {
      Object source = IcebergValues.toIceberg(Values.get(rows.column(level.source().get(0)), row));
      assertThat(IcebergValues.toIceberg(Values.get(ours, row)))
          .as("%s of %s, with the seed %d", term, source, SEED)
          .isEqualTo(source == null ? null : iceberg.apply(source));
    }
  }

  @SuppressWarnings("unchecked")
  private static Function<Object, ?> bind(Transform<?, ?> transform, Type type) {
    return ((Transform<Object, ?>) transform).bind(type);
  }

  private Object any(DataType type) {
    long number =
        random.nextInt(20) == 0
            ? Long.MIN_VALUE + random.nextInt(3)
            : random.nextLong() >> random.nextInt(64);
    return switch (type.kind()) {
      case INT -> (int) (number >> (random.nextBoolean() ? Integer.SIZE : 0));
      case LONG -> number;
      case DECIMAL -> {
        DecimalType decimal = (DecimalType) type;
        BigInteger digits = new BigInteger(random.nextInt(3 * decimal.precision()), random);
        yield new BigDecimal(random.nextBoolean() ? digits : digits.negate(), decimal.scale());
      }
      case STRING -> {
        int[] text =
            random
                .ints(random.nextInt(20), 0, CODE_POINTS.length)
                .map(i -> CODE_POINTS[i])
                .toArray();
        yield new String(text, 0, text.length);
      }
      case BINARY -> {
        byte[] bytes = new byte[random.nextInt(20)];
        random.nextBytes(bytes);
        yield bytes;
      }
      case DATE -> LocalDate.ofEpochDay(random.nextInt(-800_000, 800_000) >> random.nextInt(20));
      case TIMESTAMP -> Values.toInstant(anyMicros());
      default -> Values.toLocalDateTime(anyMicros());
    };
  }

  /** Mostly on the edge of an hour, a day or a year, on either side of 1970. */
  private long anyMicros() {
    long hours = random.nextLong(-20_000_000, 20_000_000) >> random.nextInt(25);
    long start = (random.nextBoolean() ? hours : hours / 24 * 24) * MICROS_PER_HOUR;
    return start
        + (random.nextInt(3) == 0 ? random.nextLong(MICROS_PER_HOUR) : random.nextInt(-1, 2));
  }
}
