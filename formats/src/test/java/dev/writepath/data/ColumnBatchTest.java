package dev.writepath.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnBatchTest {
  private static final StructType SCHEMA =
      StructType.parse(
          "a BOOLEAN, b TINYINT, c SMALLINT, d INT, e BIGINT, f FLOAT, g DOUBLE, h DECIMAL(18,2),"
              + " i DECIMAL(38,9), j STRING, k DATE, l TIMESTAMP, m TIMESTAMP_NTZ,"
              + " r INTERVAL YEAR TO MONTH, s INTERVAL DAY TO SECOND,"
              + " n ARRAY<ARRAY<STRING>>, o MAP<INT, STRUCT<x: ARRAY<INT>, y: STRING>>");

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void holdsWhatAListHoldsThroughAppendsCopiesAndTruncations(long seed) {
    Random random = new Random(seed);
    ColumnBatch batch = new ColumnBatch(SCHEMA);
    List<List<Object>> model = new ArrayList<>();
    for (int round = 0; round < 10; round++) {
      for (int i = random.nextInt(100); i > 0; i--) {
        model.add(members(SCHEMA, random));
        Values.appendRow(batch, model.get(model.size() - 1));
      }
      assertThat(rows(batch)).isEqualTo(model);
      assertThat(rows(copy(batch))).isEqualTo(model);
      model.subList(random.nextInt(model.size() + 1), model.size()).clear();
      batch.setSize(model.size());
      assertThat(batch.bytesUsed()).isEqualTo(copy(batch).bytesUsed());
      assertThat(batch.column(0).hasNulls())
          .isEqualTo(model.stream().anyMatch(row -> row.get(0) == null));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 20, 100})
  void valuesAppendedInRunsAreExactUpToTheEndOfTheirSource(int longest) {
    Random random = new Random(longest);
    byte[] source = new byte[500];
    random.nextBytes(source);
    int[] bounds = new int[2000];
    for (int i = 0; i < bounds.length; i += 2) {
      bounds[i] = random.nextInt(source.length + 1);
      bounds[i + 1] = Math.min(source.length, bounds[i] + random.nextInt(longest));
    }
    BytesVector vector = (BytesVector) ColumnVector.of(ScalarType.BINARY);

    // The first null comes late, and the vector grows after it.
    vector.appendAll(source, bounds, 0, 300);
    vector.appendNull();
    vector.appendAll(source, bounds, 301, 1000);

    assertThat(vector.size()).isEqualTo(1000);
    for (int row = 0; row < vector.size(); row++) {
      assertThat(vector.isNull(row) ? null : vector.getBytes(row))
          .isEqualTo(
              row == 300 ? null : Arrays.copyOfRange(source, bounds[2 * row], bounds[2 * row + 1]));
    }
  }

  @Test
  void aSelectionShowsColumnsInTheOrderAsked() {
    ColumnBatch batch = new ColumnBatch(StructType.parse("a INT, b BINARY, c STRING"));
    Values.appendRow(batch, List.of(1, new byte[] {0, -1}, "x"));
    assertThat(Values.getRow(batch.select(List.of(2, 1)), 0))
        .containsExactly("x", new byte[] {0, -1});
  }

  @Test
  void aRowOfTheWrongWidthIsRefused() {
    assertThatThrownBy(() -> Values.appendRow(new ColumnBatch(SCHEMA), List.of(true)))
        .hasMessageStartingWith("1 values do not fit");
  }

  @ParameterizedTest
  @ValueSource(longs = {Long.MIN_VALUE, -1_000_001, -1_000_000, -1, 0, 1, Long.MAX_VALUE})
  void everyTimestampSurvivesBecomingAnObject(long micros) {
    assertThat(Values.toMicros(Values.toInstant(micros))).isEqualTo(micros);
    assertThat(Values.toMicros(Values.toLocalDateTime(micros))).isEqualTo(micros);
  }

  @ParameterizedTest
  @ValueSource(strings = {"100", "0.001", "-99.999", "1E+999999999", "1E-999999999"})
  void aDecimalIsNeverRounded(String text) {
    ColumnVector vector = ColumnVector.of(new DecimalType(4, 2));
    assertThatThrownBy(() -> Values.appendDecimal(vector, new BigDecimal(text)))
        .isInstanceOf(ArithmeticException.class);
    Values.appendDecimal(vector, new BigDecimal("-99.99000"));
    assertThat(Values.get(vector, 0)).isEqualTo(new BigDecimal("-99.99"));
  }

  private static List<List<Object>> rows(ColumnBatch batch) {
    return IntStream.range(0, batch.size()).mapToObj(row -> Values.getRow(batch, row)).toList();
  }

  private static ColumnBatch copy(ColumnBatch batch) {
    ColumnBatch copy = new ColumnBatch(SCHEMA);
    for (int column = 0; column < SCHEMA.size(); column++) {
      for (int row = 0; row < batch.size(); row++) {
        copy.column(column).appendFrom(batch.column(column), row);
      }
    }
    copy.setSize(batch.size());
    return copy;
  }

  private static List<Object> members(StructType type, Random random) {
    return type.fields().stream().map(field -> value(field.type(), random)).toList();
  }

  private static Object value(DataType type, Random random) {
    if (random.nextInt(5) == 0) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case BYTE -> (byte) random.nextInt();
      case SHORT -> (short) random.nextInt();
      case INT -> random.nextInt();
      case LONG -> random.nextLong();
      case FLOAT -> Float.intBitsToFloat(random.nextInt());
      case DOUBLE -> Double.longBitsToDouble(random.nextLong());
      case DECIMAL -> decimal((DecimalType) type, random);
      case STRING -> "é😀".repeat(random.nextInt(40));
      case BINARY -> throw new IllegalArgumentException("Arrays are not equal by value");
      case DATE -> LocalDate.ofEpochDay(random.nextInt());
      case TIMESTAMP -> Values.toInstant(random.nextLong());
      case YEAR_MONTH_INTERVAL -> Period.ofMonths(random.nextInt()).normalized();
      case DAY_TIME_INTERVAL -> Duration.of(random.nextLong(), ChronoUnit.MICROS);
      case TIMESTAMP_NTZ -> Values.toLocalDateTime(random.nextLong());
      case ARRAY ->
          Stream.generate(() -> value(((ArrayType) type).element(), random))
              .limit(random.nextInt(4))
              .toList();
      case MAP ->
          Collections.singletonMap(random.nextInt(), value(((MapType) type).value(), random));
      case STRUCT -> members((StructType) type, random);
    };
  }

  private static BigDecimal decimal(DecimalType type, Random random) {
    BigDecimal size = new BigDecimal(new BigInteger(3 * type.precision(), random), type.scale());
    return random.nextBoolean() ? size : size.negate();
  }
}
