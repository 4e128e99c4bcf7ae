package dev.writepath.format.infer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.writepath.data.ScalarType;
import dev.writepath.data.Values;
import dev.writepath.format.value.notation.Spelling;
import dev.writepath.job.Options;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;

/** Columns that the JDK's formatters spelt, whose values are therefore known. */
class InferencePropertiesTest {
  private static final List<String> DATES =
      List.of(
          "uuuu-MM-dd",
          "dd.MM.uuuu",
          "d/M/uuuu",
          "M/d/uuuu",
          "uuuu/MM/dd",
          "dd-MMM-uuuu",
          "MMMM d, uuuu");
  private static final List<String> TIMES =
      List.of("", " HH:mm:ss.SSSSSS", " h:mm:ss.SSSSSS a", "'T'HH:mm:ss.SSSSSSXXX");
  private static final List<String> CODES = List.of("007", "+1", "12D", "0x1F", "0E8", "1_000");

  private record Cell(String text, @Nullable Object value) {}

  @Property(seed = "6", tries = 1500, shrinking = ShrinkingMode.OFF)
  void aColumnKeepsItsValuesOrItsText(@ForAll long seed) {
    Random random = new Random(seed);
    List<Cell> cells = new ArrayList<>(random.nextBoolean() ? numbers(random) : times(random));
    if (random.nextInt(4) == 0) {
      cells.add(new Cell("NA", null));
    }
    if (random.nextInt(8) == 0) {
      String code = pick(CODES, random);
      cells.add(new Cell(code, code));
    }
    List<String> column = cells.stream().map(Cell::text).toList();
    Finding finding = surveyInAnyOrder(column, random);
    List<@Nullable Object> values = Columns.parse(column, finding, Options.NONE);
    for (int i = 0; i < cells.size(); i++) {
      Object expected = finding.type() == ScalarType.STRING ? column.get(i) : cells.get(i).value();
      assertThat(comparable(values.get(i)))
          .as("%s as %s", column, finding)
          .isEqualTo(comparable(expected));
    }
  }

  @Property(seed = "6", tries = 4000, shrinking = ShrinkingMode.OFF)
  void anyNearNumbersFitTheirType(@ForAll long seed) {
    Random random = new Random(seed);
    String alphabet = "0001112359" + pick(List.of(".-", ",.", ".e-", ", '"), random);
    List<String> column = new ArrayList<>();
    for (int row = random.nextInt(3); row >= 0; row--) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(11), 0, alphabet.length())
          .forEach(i -> text.append(alphabet.charAt(i)));
      column.add(text.toString());
    }
    Finding finding = surveyInAnyOrder(column, random);
    List<@Nullable Object> values = Columns.parse(column, finding, Options.NONE);
    boolean isPlainNumber =
        finding.type() != ScalarType.STRING && finding.spelling().equals(Spelling.PLAIN);
    for (int i = 0; isPlainNumber && i < column.size(); i++) {
      BigDecimal expected = column.get(i).isEmpty() ? null : new BigDecimal(column.get(i).strip());
      assertThat(comparable(values.get(i)))
          .as("%s as %s", column, finding)
          .isEqualTo(comparable(expected));
    }
  }

  @Property(seed = "6", tries = 1000)
  void theShortestSpellingOfADoubleIsADouble(@ForAll long seed) {
    List<String> column =
        List.of(
            "0.5",
            NumberOutput.toString(Double.longBitsToDouble(new Random(seed).nextLong()), true));
    assertThat(Columns.survey(List.of(column), Optional.empty(), Options.NONE).type())
        .isEqualTo(ScalarType.DOUBLE);
  }

  private static Finding surveyInAnyOrder(List<String> column, Random random) {
    List<List<String>> parts = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    List<String> shuffled = new ArrayList<>(column);
    Collections.shuffle(shuffled, random);
    shuffled.forEach(text -> pick(parts, random).add(text));
    Finding finding = Columns.survey(List.of(column), Optional.empty(), Options.NONE);
    assertThat(Columns.survey(parts, Optional.empty(), Options.NONE))
        .as("%s", parts)
        .isEqualTo(finding);
    return finding;
  }

  private static List<Cell> numbers(Random random) {
    Locale locale = pick(List.of(Locale.US, Locale.GERMANY, Locale.FRANCE), random);
    int scale = pick(List.of(0, 1, 2, 3, 9, 20), random);
    DecimalFormat format = new DecimalFormat("#,##0", DecimalFormatSymbols.getInstance(locale));
    format.setMinimumFractionDigits(scale);
    // A German 1.234 with nothing else to go by is read as the plain number that it also is.
    format.setGroupingUsed(random.nextBoolean() && (scale > 0 || !locale.equals(Locale.GERMANY)));
    int bits = pick(List.of(10, 20, 32, 54, 64, 128), random);
    List<Cell> cells = new ArrayList<>();
    for (int row = random.nextInt(5); row >= 0; row--) {
      BigDecimal magnitude = new BigDecimal(new BigInteger(bits, random), scale);
      BigDecimal value = random.nextBoolean() ? magnitude : magnitude.negate();
      cells.add(new Cell(format.format(value), value));
    }
    return cells;
  }

  private static List<Cell> times(Random random) {
    String clock = pick(TIMES, random);
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pick(DATES, random) + clock, Locale.US);
    List<Cell> cells = new ArrayList<>();
    for (int row = random.nextInt(3); row >= 0; row--) {
      LocalDateTime local = Values.toLocalDateTime(random.nextLong() >> 10);
      ZoneOffset offset = ZoneOffset.ofTotalSeconds(random.nextInt(-24, 25) * 1800);
      Object value =
          clock.isEmpty()
              ? local.toLocalDate()
              : clock.endsWith("X") ? local.toInstant(offset) : local;
      cells.add(new Cell(format.format(local.atOffset(offset)), value));
    }
    return cells;
  }

  private static @Nullable Object comparable(@Nullable Object value) {
    Object shown = value instanceof Double number ? NumberOutput.toString(number, true) : value;
    return value instanceof Number
        ? new BigDecimal(String.valueOf(shown)).stripTrailingZeros()
        : value;
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
