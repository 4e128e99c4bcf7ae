package dev.writepath.format.orc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.ArrayType;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.Field;
import dev.writepath.data.IntervalType;
import dev.writepath.data.MapType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.Inspection;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.hadoop.fs.FileUtil;

class OrcRoundTripTest {
  private static final String[] NAMES = {"c", "a b", "x.y", "é,:<>", "tick`", "1"};
  private static final String[] CODECS = {"none", "snappy", "zlib", "zstd", "lz4", "lzo"};
  private static final double[] DOUBLES = {0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1.1};

  @Property(tries = 60, seed = "3", shrinking = ShrinkingMode.OFF)
  void everyRowComesBackHoweverTheFileIsSplit(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    ColumnBatch batch = new ColumnBatch(struct(random, 3));
    int nullPercent = new int[] {0, 10, 60, 100}[random.nextInt(4)];
    for (int rows = new int[] {0, 2, 3, 40, 2500}[random.nextInt(5)]; rows > 0; rows--) {
      Values.appendRow(batch, (List<?>) value(batch.schema(), random, nullPercent));
    }
    Path folder = Files.createTempDirectory("orc");
    try {
      Path file =
          OrcFiles.write(
              folder,
              batch,
              Map.of(
                  "compression",
                  CODECS[random.nextInt(CODECS.length)],
                  "orc.stripe.row.count",
                  random.nextBoolean() ? "700" : "9000"));
      Inspection input = OrcFiles.inspect(Optional.empty(), file);
      assertThat(input.schema()).isEqualTo(batch.schema());
      assertThat(comparable(OrcFiles.read(input, 1L << random.nextInt(20))))
          .isEqualTo(comparable(OrcFiles.rows(batch)));
    } finally {
      FileUtil.fullyDelete(folder.toFile());
    }
  }

  /**
   * The JDK converts to {@code java.sql} by what the calendar and the clock show, as Spark does.
   */
  @Property(tries = 300, seed = "3")
  void oldDatesAreStoredAsJavaSqlCountsThem(@ForAll long seed) {
    Random random = new Random(seed);
    TimeZone zone =
        TimeZone.getTimeZone(
            List.of("UTC", "America/Los_Angeles", "Asia/Kolkata").get(random.nextInt(3)));
    LocalDateTime time =
        LocalDateTime.of(1, 1, 1, 0, 0).plusSeconds(random.nextLong(1850 * 365L * 86_400));
    Calendar legacy = new GregorianCalendar(zone);
    legacy.clear();
    legacy.set(
        time.getYear(),
        time.getMonthValue() - 1,
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    long second = time.atZone(zone.toZoneId()).toEpochSecond();

    OrcCalendar calendar = new OrcCalendar(zone, /* proleptic= */ false);
    assertThat(calendar.toStoredSecond(second)).isEqualTo(legacy.getTimeInMillis() / 1000);
    assertThat(calendar.fromStoredSecond(legacy.getTimeInMillis() / 1000)).isEqualTo(second);
  }

  private static Object comparable(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(OrcRoundTripTest::comparable).toList();
    }
    if (value instanceof Map<?, ?> map) {
      return comparable(List.of(new ArrayList<>(map.keySet()), new ArrayList<>(map.values())));
    }
    return value instanceof byte[] bytes ? Arrays.toString(bytes) : value;
  }

  private static StructType struct(Random random, int depth) {
    List<Field> fields = new ArrayList<>();
    for (int i = random.nextInt(4); i >= 0; i--) {
      fields.add(new Field(NAMES[random.nextInt(NAMES.length)] + i, type(random, depth - 1)));
    }
    return new StructType(fields);
  }

  private static DataType type(Random random, int depth) {
    int precision = random.nextInt(1, DecimalType.MAX_PRECISION + 1);
    return switch (random.nextInt(depth > 0 ? 8 : 5)) {
      case 0 -> new DecimalType(precision, random.nextInt(precision + 1));
      case 5 -> new ArrayType(type(random, depth - 1));
      case 6 -> new MapType(type(random, 0), type(random, depth - 1));
      case 7 -> struct(random, depth);
      default ->
          random.nextInt(6) == 0
              ? IntervalType.values()[random.nextInt(IntervalType.values().length)]
              : ScalarType.values()[random.nextInt(ScalarType.values().length)];
    };
  }

  private static Object nullable(DataType type, Random random, int nullPercent) {
    return random.nextInt(100) < nullPercent ? null : value(type, random, nullPercent);
  }

  private static Object value(DataType type, Random random, int nullPercent) {
    long bits = random.nextLong() >> random.nextInt(64);
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case INT -> (int) bits;
      case LONG -> bits;
      case FLOAT -> (float) DOUBLES[random.nextInt(DOUBLES.length)];
      case DOUBLE -> DOUBLES[random.nextInt(DOUBLES.length)];
      case DECIMAL -> decimal((DecimalType) type, random);
      case STRING -> "é😀".repeat(random.nextInt(3));
      case BINARY -> Arrays.copyOf(BigInteger.valueOf(bits).toByteArray(), random.nextInt(9));
      case DATE -> LocalDate.of((int) (bits % 1500), 2, 20).plusDays(random.nextInt(365));
      case TIMESTAMP -> Values.toInstant(random.nextLong() >> 4);
      case YEAR_MONTH_INTERVAL -> Period.ofMonths((int) bits).normalized();
      case DAY_TIME_INTERVAL -> Duration.of(bits, ChronoUnit.MICROS);
      case TIMESTAMP_NTZ -> Values.toLocalDateTime(bits >> 4);
      case ARRAY ->
          Stream.generate(() -> nullable(((ArrayType) type).element(), random, nullPercent))
              .limit(random.nextInt(4))
              .toList();
      case MAP -> map((MapType) type, random, nullPercent);
      case STRUCT ->
          ((StructType) type)
              .fields().stream().map(field -> nullable(field.type(), random, nullPercent)).toList();
    };
  }

  private static BigDecimal decimal(DecimalType type, Random random) {
    BigInteger digits =
        new BigInteger(random.nextInt(140), random).mod(BigInteger.TEN.pow(type.precision()));
    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
  }

  private static Map<Object, Object> map(MapType type, Random random, int nullPercent) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = random.nextInt(3); i > 0; i--) {
      map.put(value(type.key(), random, nullPercent), nullable(type.value(), random, nullPercent));
    }
    return map;
  }
}
