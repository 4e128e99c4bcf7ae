package dev.writepath.format.value.print;

import static dev.writepath.format.print.PrintedFiles.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.ValuePrinter;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrintFormatsTest {
  private static final long EIGHTEEN_NINES = 999_999_999_999_999_999L;

  @Test
  void daysPrintAsInJavaTime() {
    ValuePrinter printer = formats(Map.of()).printer(ScalarType.DATE);
    long last = LocalDate.of(10_001, 1, 1).toEpochDay();
    for (long day = LocalDate.of(-1, 1, 1).toEpochDay();
        day < last;
        day += day < -550_000 ? 1 : 97) {
      LocalDate date = LocalDate.ofEpochDay(day);
      assertThat(print(printer, ScalarType.DATE, date)).isEqualTo(date.toString());
    }
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "America/Los_Angeles, yyyy-MM-dd'T'HH:mm:ss[.SSS][XXXXX]",
        "Africa/Monrovia, dd/MM/yyyy 'à' HH:mm:ss.SSSSSSSSS XXX",
        "Australia/Lord_Howe, yyyyMMddHHmmssS",
        "-00:00:30, HH 'o''clock' XXX",
        "-00:00:30, ss XXX XXXXX",
        "Asia/Kolkata, EEE d MMM yy h a z"
      })
  void timestampsPrintAsInJavaTime(String zone, String pattern) {
    ValuePrinter printer =
        formats(Map.of("timeZone", zone, "timestampFormat", pattern)).printer(ScalarType.TIMESTAMP);
    DateTimeFormatter expected =
        DateTimeFormatter.ofPattern(pattern.replace('y', 'u'), Locale.US).withZone(ZoneId.of(zone));
    Random random = new Random(1);
    for (int i = 0; i < 5000; i++) {
      Instant instant = Values.toInstant(random.nextLong() >> (4 + i % 12));
      assertThat(print(printer, ScalarType.TIMESTAMP, instant)).isEqualTo(expected.format(instant));
    }
  }

  @Test
  void theOffsetChangesAtTheVerySecond() {
    ValuePrinter printer =
        formats(Map.of("timeZone", "Europe/Paris")).printer(ScalarType.TIMESTAMP);
    Instant change = Instant.parse("2024-03-31T01:00:00Z");
    for (int round = 0; round < 2; round++) {
      assertThat(print(printer, ScalarType.TIMESTAMP, change))
          .isEqualTo("2024-03-31T03:00:00.000+02:00");
      assertThat(print(printer, ScalarType.TIMESTAMP, change.minusMillis(1)))
          .isEqualTo("2024-03-31T01:59:59.999+01:00");
    }
  }

  @Property(seed = "1")
  void decimalsPrintAsInBigDecimal(
      @ForAll @LongRange(min = -EIGHTEEN_NINES, max = EIGHTEEN_NINES) long unscaled,
      @ForAll @IntRange(max = 18) int scale,
      @ForAll boolean wide) {
    DecimalType type = new DecimalType(wide ? 38 : 18, scale);
    BigDecimal value = BigDecimal.valueOf(unscaled, scale);
    assertThat(print(formats(Map.of()).printer(type), type, value)).isEqualTo(value.toString());
    assertThat(print(PrintFormats.exact(ZoneId.of("UTC")).printer(type), type, value))
        .isEqualTo(value.toPlainString());
  }

  @Property(seed = "1")
  void wholeNumbersPrintAsInJava(@ForAll long value) {
    assertThat(print(formats(Map.of()).printer(ScalarType.LONG), ScalarType.LONG, value))
        .isEqualTo(Long.toString(value));
  }

  @ParameterizedTest
  @ValueSource(strings = {"YYYY", "MMMMM", "yyyyyyy"})
  void refusesPatternsOfSpark2(String pattern) {
    Map<String, String> options = Map.of("dateFormat", pattern);
    assertRefused(
        "json", "a DATE", options, Condition.INCONSISTENT_BEHAVIOR_CROSS_VERSION, "dateFormat");
  }

  @ParameterizedTest
  @ValueSource(strings = {"n", "jj", "'open", "]", "yyyy HH"})
  void refusesBadPatterns(String pattern) {
    Map<String, String> options = Map.of("dateFormat", pattern);
    assertRefused(
        "json", "a ARRAY<DATE>", options, Condition.INVALID_DATETIME_PATTERN, "dateFormat");
  }

  private static PrintFormats formats(Map<String, String> options) {
    return PrintFormats.of(StructType.of(), Options.of(options), Settings.NONE);
  }

  private static String print(ValuePrinter printer, DataType type, Object value) {
    ColumnVector vector = ColumnVector.of(type);
    Values.append(vector, value);
    TextBuffer out = new TextBuffer();
    printer.print(vector, 0, out);
    return out.toString();
  }
}
