package dev.writepath.format.value.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.value.Utf8;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueParserTest {
  @Property(seed = "1", tries = 3000)
  void integersAreTheJdksWithAnyFractionOfZeros(@ForAll Random random) {
    long edge = (1L << (7 + 8 * random.nextInt(8))) + random.nextInt(3) - 1;
    String text =
        random.nextBoolean() ? number(random) : Long.toString(random.nextBoolean() ? edge : -edge);
    String whole = text.replaceFirst("^([-+]?)\\.0+$", "$10").replaceFirst("(?<=\\d)\\.0+$", "");
    assertThat(parse(ScalarType.BYTE, text)).as(text).isEqualTo(orNull(() -> Byte.valueOf(whole)));
    assertThat(parse(ScalarType.SHORT, text))
        .as(text)
        .isEqualTo(orNull(() -> Short.valueOf(whole)));
    assertThat(parse(ScalarType.INT, text))
        .as(text)
        .isEqualTo(orNull(() -> Integer.valueOf(whole)));
    assertThat(parse(ScalarType.LONG, text)).as(text).isEqualTo(orNull(() -> Long.valueOf(whole)));
  }

  @Property(seed = "2", tries = 3000)
  void floatsAndDoublesAreTheJdks(@ForAll Random random) {
    String text = number(random);
    Double wide = orNull(() -> Double.valueOf(text));
    Float narrow = orNull(() -> Float.valueOf(text));
    assertThat(parse(ScalarType.DOUBLE, text))
        .as(text)
        .isEqualTo(wide == null || wide.isInfinite() ? null : wide);
    assertThat(parse(ScalarType.FLOAT, text))
        .as(text)
        .isEqualTo(narrow == null || narrow.isInfinite() ? null : narrow);
  }

  @Property(seed = "3", tries = 4000)
  void decimalsAreTheJdksAndNeverRounded(@ForAll Random random) {
    String text = number(random);
    int precision = 1 + random.nextInt(DecimalType.MAX_PRECISION);
    DecimalType type = new DecimalType(precision, random.nextInt(precision + 1));
    BigDecimal exact =
        orNull(() -> new BigDecimal(text).setScale(type.scale(), RoundingMode.UNNECESSARY));
    ColumnVector vector = ColumnVector.of(type);

    assertThat(parse(type, text))
        .as(text)
        .isEqualTo(exact == null || exact.precision() > precision ? null : exact);
    if (parser(type).append(text, vector) && vector instanceof BytesVector wide) {
      assertThat(wide.getBytes(0)).isEqualTo(exact.unscaledValue().toByteArray());
    }
  }

  @Property(seed = "4", tries = 3000)
  void datesAreTheJdks(@ForAll Random random) {
    int year = random.nextBoolean() ? random.nextInt(10_000) : 100 * (random.nextInt(400) - 200);
    int month = random.nextInt(14);
    int day = random.nextBoolean() ? random.nextInt(33) : 29;
    String pattern = random.nextBoolean() ? "%s%04d-%02d-%02d" : "%s%04d-%d-%d";
    String text = pattern.formatted(year < 0 ? "-" : "", Math.abs(year), month, day);
    assertThat(parse(ScalarType.DATE, text))
        .as(text)
        .isEqualTo(orNull(() -> LocalDate.of(year, month, day)));
  }

  @Property(seed = "5", tries = 12)
  void timestampsAreTheJdksAcrossChangesOfTheClocks(@ForAll Random random) {
    List<String> zones =
        List.of(
            "America/Sao_Paulo", "Europe/Berlin", "Australia/Lord_Howe", "Pacific/Apia", "+05:45");
    ZoneId zone = ZoneId.of(zones.get(random.nextInt(zones.size())));
    ValueParser parser = parser(ScalarType.TIMESTAMP, "timeZone", zone.getId());
    for (int i = 0; i < 1000; i++) {
      Instant near = Instant.ofEpochSecond(random.nextLong(-3_000_000_000L, 3_000_000_000L));
      var change = zone.getRules().nextTransition(near);
      LocalDateTime time =
          (change == null ? LocalDateTime.ofInstant(near, zone) : change.getDateTimeBefore())
              .plusMinutes(random.nextInt(-1600, 1600) / (1 + random.nextInt(20)))
              .withNano(1000 * random.nextInt(1, 1_000_000));
      OffsetDateTime withOffset =
          time.atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-60, 60)));
      assertThat(parse(parser, ScalarType.TIMESTAMP, time.toString()))
          .isEqualTo(time.atZone(zone).toInstant());
      assertThat(parse(parser, ScalarType.TIMESTAMP, withOffset.toString()))
          .isEqualTo(withOffset.toInstant());
    }
  }

  @Property(seed = "6", tries = 4000)
  void utf8IsWhatTheJdkDecodes(@ForAll Random random) {
    int[] edges = {
      0x41, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0,
      0xF4, 0xF5
    };
    byte[] text = new byte[4 + random.nextInt(16)];
    int start = random.nextInt(text.length);
    for (int i = 0; i < Math.min(2 + random.nextInt(4), text.length - start); i++) {
      text[start + i] = (byte) edges[random.nextInt(i == 0 ? edges.length : 9)];
    }
    boolean isValid =
        !UTF_8.newDecoder().decode(ByteBuffer.wrap(text), CharBuffer.allocate(40), true).isError();
    assertThat(Utf8.isValid(text, 0, text.length)).isEqualTo(isValid);
  }

  @ParameterizedTest
  @CsvSource({
    "BOOLEAN, tRuE, true",
    "BOOLEAN, False, false",
    "BOOLEAN, 1,",
    "BOOLEAN, truee,",
    "BOOLEAN, fals,",
    "BIGINT, 9223372036854775808,",
    "BIGINT, -9223372036854775809,",
    "INT, 0000000000000000000000012, 12",
    "DOUBLE, NaN, NaN",
    "DOUBLE, nan, NaN",
    "DOUBLE, Inf, Infinity",
    "FLOAT, -Infinity, -Infinity",
    "DOUBLE, 12D,",
    "DOUBLE, 0x1p3,",
    "DOUBLE, 1e999,",
    "'DECIMAL(5,2)', 0e99999999999999999999, 0.00",
    "'DECIMAL(5,2)', 1e99999999999999999999,",
    "'DECIMAL(5,2)', '1,5',",
    "DATE, 2024, 2024-01-01",
    "DATE, 2024-3, 2024-03-01",
    "DATE, 2024-03-04T00:00:00, 2024-03-04",
    "DATE, 2024-03-04 10:00,",
    "DATE, 45000,",
    "DATE, 20240304,",
    "DATE, 24-03-04,",
    "DATE, 2024-03-045,",
    "DATE, 9999999-01-01,",
    "TIMESTAMP, 2024-03-04, 2024-03-04T00:00:00Z",
    "TIMESTAMP, 2024-3-4 5, 2024-03-04T05:00:00Z",
    "TIMESTAMP, 2024-03-04 5:6:7.123456000, 2024-03-04T05:06:07.123456Z",
    "TIMESTAMP, 2024-03-04 05:06:07 Europe/Paris, 2024-03-04T04:06:07Z",
    "TIMESTAMP, 2024-03-04T05:06:07-1:0, 2024-03-04T06:06:07Z",
    "TIMESTAMP, 2024-03-04T05:06:07+0130, 2024-03-04T03:36:07Z",
    "TIMESTAMP, 2024-03-04T05:06:07UTC+1, 2024-03-04T04:06:07Z",
    "TIMESTAMP, 2024-03-04T05:06+01:00, 2024-03-04T04:06:00Z",
    "TIMESTAMP, 2024-03-04 05:06:07.1234567,",
    "TIMESTAMP, 2024-03-04 24:00:00,",
    "TIMESTAMP, 2024-03-04 05:06.5,",
    "TIMESTAMP, 2024-03-04 05:06:07 PM,",
    "TIMESTAMP, 05:06:07,",
    "TIMESTAMP, 300000-01-01,",
    "TIMESTAMP_NTZ, 1969-12-31 23:59:59.5, 1969-12-31T23:59:59.500",
    "TIMESTAMP_NTZ, 2024-03-04 05:06:07Z,"
  })
  void readsTheUsualSpellingsAndNothingThatWouldLoseSomething(
      String type, String text, String expected) {
    assertThat(Objects.toString(parse(type(type), text), null)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "DOUBLE, nanValue, -999, -999, NaN",
    "FLOAT, positiveInf, lots, lots, Infinity",
    "DOUBLE, negativeInf, low, low, -Infinity",
    "DATE, dateFormat, dd/MM/yyyy, 04/03/2024, 2024-03-04",
    "DATE, dateFormat, dd/MM/yyyy, 30/02/2024,",
    "DATE, dateFormat, dd/MM/yyyy, 2024-03-04,",
    "DATE, dateFormat, MMM yy, MAR 24, 2024-03-01",
    "TIMESTAMP, timestampFormat, yyyyMMddHHmmss, 20240304050607, 2024-03-04T05:06:07Z",
    "TIMESTAMP, timestampFormat, M/d/yyyy h:mm a, 3/4/2024 5:06 pm, 2024-03-04T17:06:00Z",
    "TIMESTAMP, timestampFormat, yyyy-MM-dd'y'HH:mm:ss[.SSS]XXX, 2024-03-04y05:06:07.5+01:00, 2024-03-04T04:06:07.500Z",
    "TIMESTAMP_NTZ, timestampNTZFormat, hh:mm:ss.SSSSSSSSS, 05:06:07.123456789, 1970-01-01T05:06:07.123456",
    "TIMESTAMP_NTZ, timestampNTZFormat, HH:mmXXX, 05:06Z,"
  })
  void obeysItsOptions(String type, String option, String value, String text, String expected) {
    Object parsed = parse(parser(type(type), option, value), type(type), text);
    assertThat(Objects.toString(parsed, null)).isEqualTo(expected);
  }

  /** Mostly a number, of any length, and sometimes with one character wrong. */
  private static String number(Random random) {
    StringBuilder text = new StringBuilder(List.of("", "", "-", "+").get(random.nextInt(4)));
    appendDigits(text, random);
    if (random.nextBoolean()) {
      appendDigits(text.append('.'), random);
    }
    if (random.nextInt(4) == 0) {
      text.append(random.nextBoolean() ? 'e' : 'E').append(random.nextInt(-45, 45));
    }
    if (random.nextInt(8) == 0) {
      text.insert(random.nextInt(text.length() + 1), "./:-®".charAt(random.nextInt(5)));
    }
    return text.toString();
  }

  private static void appendDigits(StringBuilder text, Random random) {
    for (int count = random.nextInt(random.nextBoolean() ? 6 : 24); count > 0; count--) {
      text.append(random.nextInt(3) == 0 ? 0 : random.nextInt(10));
    }
  }

  private static DataType type(String sql) {
    return StructType.parse("value " + sql).field(0).type();
  }

  private static ValueParser parser(DataType type) {
    return parser(type, "timeZone", "UTC");
  }

  private static ValueParser parser(DataType type, String option, String value) {
    Settings settings = Settings.NONE.with(Settings.TIME_ZONE.key(), "UTC");
    return ValueParser.of(type, ValueFormats.of(Options.NONE.with(option, value), settings));
  }

  private static Object parse(DataType type, String text) {
    return parse(parser(type), type, text);
  }

  /** The value, or null if it does not fit. What lies around the text must make no difference. */
  private static Object parse(ValueParser parser, DataType type, String text) {
    ColumnVector vector = ColumnVector.of(type);
    byte[] amidDigits = ("-" + text + "1.2345678").getBytes(UTF_8);
    boolean fits = parser.append(text, vector);
    assertThat(parser.append(amidDigits, 1, amidDigits.length - 9, vector)).isEqualTo(fits);
    assertThat(vector.size()).isEqualTo(fits ? 2 : 0);
    if (!fits) {
      return null;
    }
    assertThat(Values.get(vector, 1)).isEqualTo(Values.get(vector, 0));
    return Values.get(vector, 0);
  }

  private static <T> T orNull(Supplier<T> jdk) {
    try {
      return jdk.get();
    } catch (NumberFormatException | ArithmeticException | DateTimeException e) {
      return null;
    }
  }
}
