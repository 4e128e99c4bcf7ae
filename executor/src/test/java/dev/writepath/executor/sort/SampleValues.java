package dev.writepath.executor.sort;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.MapType;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Random values of any type, and their order, both as plain Java objects. */
final class SampleValues {
  private static final List<Double> REALS =
      List.of(0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -1.5, 2.5);

  /** The last two sort one way as code points, and the other way as Java's chars. */
  private static final List<String> LETTERS = List.of("", "\0", "a", "b", "é", "\uff5e", "😀");

  private final Random random;

  /** How many bits a number may have. Few bits make many ties. */
  private final int bits;

  SampleValues(Random random) {
    this.random = random;
    this.bits = 1 + random.nextInt(random.nextBoolean() ? 3 : 120);
  }

  Object next(DataType type) {
    return random.nextInt(6) == 0 ? null : nextNotNull(type);
  }

  List<Object> nextRow(StructType type) {
    return type.fields().stream().map(field -> next(field.type())).toList();
  }

  static int compare(Object left, Object right) {
    if (left == null || right == null) {
      return (left == null ? 0 : 1) - (right == null ? 0 : 1);
    } else if (left instanceof List<?> list) {
      return Arrays.compare(list.toArray(), ((List<?>) right).toArray(), SampleValues::compare);
    } else if (left instanceof String text) {
      return Arrays.compare(text.codePoints().toArray(), ((String) right).codePoints().toArray());
    } else if (left instanceof byte[] bytes) {
      return Arrays.compareUnsigned(bytes, (byte[]) right);
    } else if (left instanceof Float || left instanceof Double) {
      // Adding zero turns -0.0 into 0.0.
      return Double.compare(
          ((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
    }
    @SuppressWarnings("unchecked")
    Comparable<Object> comparable = (Comparable<Object>) left;
    return comparable.compareTo(right);
  }

  private Object nextNotNull(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case BYTE -> number(7).byteValue();
      case SHORT -> number(15).shortValue();
      case INT -> number(31).intValue();
      case LONG -> number(63).longValue();
      case FLOAT -> (float) real();
      case DOUBLE -> real();
      case DECIMAL ->
          new BigDecimal(
              number(((DecimalType) type).precision() * 3), ((DecimalType) type).scale());
      case STRING -> String.join("", several(() -> LETTERS.get(random.nextInt(LETTERS.size()))));
      case BINARY -> number(120).toByteArray();
      case DATE -> LocalDate.ofEpochDay(number(20).longValue());
      case TIMESTAMP -> Values.toInstant(number(55).longValue());
      case YEAR_MONTH_INTERVAL -> Period.ofMonths(number(20).intValue()).normalized();
      case DAY_TIME_INTERVAL -> Duration.of(number(55).longValue(), ChronoUnit.MICROS);
      case TIMESTAMP_NTZ -> Values.toLocalDateTime(number(55).longValue());
      case ARRAY -> several(() -> next(((ArrayType) type).element()));
      case MAP -> map((MapType) type);
      case STRUCT -> nextRow((StructType) type);
    };
  }

  private Map<Object, Object> map(MapType type) {
    Map<Object, Object> map = new LinkedHashMap<>();
    several(() -> nextNotNull(type.key())).forEach(key -> map.put(key, next(type.value())));
    return map;
  }

  private <T> List<T> several(Supplier<T> element) {
    return Stream.generate(element).limit(random.nextInt(4)).toList();
  }

  private double real() {
    return random.nextBoolean()
        ? REALS.get(random.nextInt(REALS.size()))
        : number(60).doubleValue() / 8;
  }

  private BigInteger number(int mostBits) {
    BigInteger size = new BigInteger(1 + random.nextInt(Math.min(bits, mostBits)), random);
    return random.nextBoolean() ? size : size.negate();
  }
}
