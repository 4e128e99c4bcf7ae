package dev.writepath.format.print;

import static dev.writepath.format.print.PrintedFiles.batch;
import static dev.writepath.format.print.PrintedFiles.likeSpark;
import static dev.writepath.format.print.PrintedFiles.print;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Values;
import dev.writepath.format.lines.InputFixture;
import dev.writepath.format.registry.Formats;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** By default a value is read back as it was given, or else the write fails. */
class LosslessOutputTest {
  private static final String PART = "part-00000-0b6f1a52-3c1d-4e5f-8a9b-0c1d2e3f4a5b-c000.";
  private static final String[] PIECES = {
    "x", " ", " ", "\t", "\n", "\r", "\"", "'", "\\", ",", "|", "#", "é", "\uFEFF"
  };

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"a STRING", "a STRING, b STRING"})
  void anyTextSurvivesCsv(String ddl) throws IOException {
    Random random = new Random(1);
    for (int round = 0; round < 60; round++) {
      @Nullable Object[] values = new Object[2 * (1 + random.nextInt(4))];
      for (int i = 0; i < values.length; i++) {
        values[i] = random.nextInt(3) == 0 ? null : text(random);
      }
      String sep = random.nextBoolean() ? "," : "||";
      Map<String, String> options =
          Map.of(
              "header",
              Boolean.toString(random.nextBoolean()),
              "lineSep",
              List.of("\n", "\r\n", "\r").get(round % 3),
              "escape",
              random.nextInt(4) == 0 ? "" : "\\",
              "sep",
              sep);
      String escape = options.getOrDefault("escape", "");
      assertReadBack("csv", batch(ddl, values), options, "sep", sep, "escape", escape);
    }
  }

  @Test
  void onlyWhatSparkLosesIsWrittenOtherwise() throws IOException {
    ColumnBatch rows = batch("`'s'` STRING", "a,\"b", " c ", null, " ", "");
    Map<String, String> header = Map.of("header", "true");
    assertThat(print("csv", rows, header)).isEqualTo("'s'\n\"a,\\\"b\"\n c \n\n\" \"\n\"\"\n");
    assertThat(print("csv", rows, likeSpark(header))).isEqualTo("s\n\"a,\\\"b\"\nc\n\"\"\n\"\"\n");
  }

  @Test
  void anOptionThatIsNamedGetsJustThat() throws IOException {
    ColumnBatch padded = batch("s STRING", " a ", "  ");
    assertThat(print("csv", padded, Map.of("ignoreLeadingWhiteSpace", "true")))
        .isEqualTo("a \n\"\"\n");
    assertThat(print("csv", padded, Map.of("ignoreTrailingWhiteSpace", "true")))
        .isEqualTo(" a\n\"\"\n");
    ColumnBatch time = batch("t TIMESTAMP", Instant.parse("2024-01-01T10:00:00.123456Z"));
    assertThat(print("csv", time, Map.of("timestampFormat", "ss.SSS"))).isEqualTo("00.123\n");
  }

  @Test
  void microsecondsAreShownWhereThereAreAny() throws IOException {
    ColumnBatch times =
        batch(
            "t TIMESTAMP, n TIMESTAMP_NTZ",
            Instant.parse("1969-12-31T23:59:59.999990Z"),
            LocalDateTime.parse("2024-01-01T10:00:00.120"),
            Instant.EPOCH,
            LocalDateTime.parse("2024-01-01T10:00:00.000001"));
    assertThat(print("csv", times, Map.of()))
        .isEqualTo(
            """
            1969-12-31T23:59:59.999990Z,2024-01-01T10:00:00.120
            1970-01-01T00:00:00.000Z,2024-01-01T10:00:00.000001
            """);
    assertThat(print("csv", times, likeSpark(Map.of()))).startsWith("1969-12-31T23:59:59.999Z,");
  }

  @Test
  void nestedTimesAndKeysSurviveJson() throws IOException {
    Instant time = Instant.parse("2024-01-01T10:00:00.123456Z");
    assertReadBack(
        "json",
        batch(
            "a ARRAY<TIMESTAMP>, m MAP<TIMESTAMP, TIMESTAMP>, d MAP<DATE, INT>",
            List.of(time),
            Map.of(time, time),
            Map.of(LocalDate.ofEpochDay(2024), 1)),
        Map.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void aCharacterThatTheEncodingLacksFails(String format) throws IOException {
    Map<String, String> latin = Map.of("encoding", "ISO-8859-1", "header", "true");
    assertFails(
        format, batch("a STRING, city STRING", "é", "Łódź"), latin, "column city", "U+0141");
    assertFails(format, batch("`Ł` INT", 1), latin, "U+0141");
    assertThat(PrintedFiles.write(folder, format, batch("a STRING", "é"), latin))
        .binaryContent()
        .contains(0xE9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "text"})
  void bytesThatAreNotUtf8Fail(String format) throws IOException {
    ColumnBatch rows = batch("note STRING");
    ((BytesVector) rows.column(0)).append(new byte[] {'a', (byte) 0xFF});
    rows.setSize(1);
    assertFails(format, rows, Map.of(), "column note", "UTF-8");
    assertThat(print(format, rows, likeSpark(Map.of()))).contains("a\uFFFD");
  }

  @Test
  void csvThatWouldBeMisreadFails() throws IOException {
    assertFails("csv", batch("n INT", -1), Map.of("nullValue", "-1"), "column n", "nullValue");
    assertFails("csv", batch("s STRING", "-"), Map.of("emptyValue", "-"), "column s", "emptyValue");
    assertFails("csv", batch("s STRING", "a,b"), Map.of("quote", ""), "column s", "quote");
    assertFails("csv", batch("s STRING", ""), Map.of("quote", ""), "column s", "emptyValue");
    Map<String, String> asText = Map.of("spark.sql.binaryOutputStyle", "UTF-8");
    assertFails("csv", batch("b BINARY", (Object) new byte[] {-1}), asText, "column b", "HEX");
    assertThat(print("csv", batch("s STRING", "a\"b"), Map.of("quote", ""))).isEqualTo("a\"b\n");
  }

  @Test
  void textThatIsNotOneLineFails() throws IOException {
    for (String value : new String[] {null, "a\nb", "a\r", "\uFEFFa"}) {
      assertFails("text", batch("line STRING", value), Map.of(), "column line");
    }
    Map<String, String> bars = Map.of("lineSep", "||");
    assertFails("text", batch("line STRING", "a|"), bars, "column line", "lineSep");
    assertReadBack("text", batch("line STRING", "a\nb", "", "|c"), bars, "lineSep", "||");
  }

  private void assertReadBack(
      String format, ColumnBatch rows, Map<String, String> options, String... inputOptions)
      throws IOException {
    byte[] printed = print(format, rows, options).getBytes(UTF_8);
    new InputFixture(
            Formats.source(format),
            folder.resolve(PART + format),
            printed,
            rows.schema().ddl(),
            inputOptions)
        .assertRows(
            IntStream.range(0, rows.size())
                .mapToObj(row -> Values.getRow(rows, row))
                .toArray(List<?>[]::new));
  }

  private void assertFails(
      String format, ColumnBatch rows, Map<String, String> options, String... naming)
      throws IOException {
    Path own = Files.createTempDirectory(folder, format);
    assertThatThrownBy(() -> PrintedFiles.write(own, format, rows, options))
        .hasMessageContainingAll(naming)
        .isInstanceOfSatisfying(
            WriteException.class,
            e -> assertThat(e.condition()).isEqualTo(Condition.VALUE_DOES_NOT_FIT));
  }

  private static String text(Random random) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(4); i > 0; i--) {
      text.append(PIECES[random.nextInt(PIECES.length)]);
    }
    return text.toString();
  }
}
