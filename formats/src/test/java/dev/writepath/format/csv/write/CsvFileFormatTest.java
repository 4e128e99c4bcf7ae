package dev.writepath.format.csv.write;

import static dev.writepath.format.print.PrintedFiles.assertRefused;
import static dev.writepath.format.print.PrintedFiles.batch;
import static dev.writepath.format.print.PrintedFiles.likeSpark;
import static dev.writepath.format.print.PrintedFiles.print;
import static org.assertj.core.api.Assertions.assertThat;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.job.Condition;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvFileFormatTest {
  private static final String[] PIECES = {
    "a", "A", " ", " ", "\t", "\n", "\r", "\"", "'", "\\", ",", ";", "|", "#", "%", "~", "«", "§",
    "é", "\0"
  };

  @Property(seed = "1", tries = 5000)
  void writesWhatUnivocityWrites(@ForAll Random random) throws IOException {
    Map<String, String> options = new TreeMap<>(Map.of("header", "true"));
    CsvWriterSettings settings = chooseOptions(random, options);
    List<Field> fields = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      fields.add(new Field(text(random) + "a" + text(random), ScalarType.STRING));
    }
    ColumnBatch batch = new ColumnBatch(new StructType(fields));
    settings.setHeaders(batch.schema().names().toArray(String[]::new));
    StringWriter expected = new StringWriter();
    CsvWriter univocity = new CsvWriter(expected, settings);
    univocity.writeHeaders();
    for (int row = 0; row < 8; row++) {
      @Nullable Object[] values = new Object[fields.size()];
      Arrays.setAll(values, column -> text(random));
      if (row % 4 == 0) {
        values[random.nextInt(values.length)] = null;
      }
      Values.appendRow(batch, Arrays.asList(values));
      univocity.writeRow(values);
    }
    univocity.close();
    assertThat(print("csv", batch, likeSpark(options)))
        .as("%s with %s", batch.schema().names(), options)
        .isEqualTo(expected.toString());
  }

  @Test
  void escapesFormulasAndLeavesNumbers() throws IOException {
    ColumnBatch rows =
        batch(
            "`=a` STRING, n INT",
            "=1+1",
            -1,
            " @x,y",
            2,
            "\t-2+3",
            3,
            "-1.5e3",
            4,
            "a=b",
            5,
            "＝1",
            6);
    assertThat(print("csv", rows, Map.of("escapeFormulas", "true", "header", "true")))
        .isEqualTo("'=a,n\n'=1+1,-1\n\"' @x,y\",2\n'\t-2+3,3\n-1.5e3,4\na=b,5\n'＝1,6\n");
    assertThat(print("csv", rows, Map.of())).startsWith("=1+1,-1\n");
  }

  @Test
  void sepResolvesBackslashesAndBeatsDelimiter() throws IOException {
    assertThat(
            print("csv", batch("a INT, b INT", 1, 2), Map.of("sep", "\\t\\\\", "delimiter", ";")))
        .isEqualTo("1\t\\2\n");
  }

  @ParameterizedTest
  @CsvSource({
    "sep, ''",
    "sep, \\",
    "delimiter, \\n",
    "quote, ab",
    "comment, //",
    "lineSep, abc",
    "lineSep, ''",
    "header, yes",
    "extension, 1234",
    "extension, a/b",
    "timeZone, Mars"
  })
  void refusesBadOptions(String key, String value) {
    Condition sparks =
        switch (key) {
          case "sep", "delimiter" -> Condition.INVALID_DELIMITER_VALUE;
          case "quote", "escape", "comment" -> Condition.OPTION_VALUE_EXCEEDS_ONE_CHARACTER;
          case "lineSep" -> Condition.INVALID_LINE_SEPARATOR;
          case "encoding", "charset" -> Condition.INVALID_PARAMETER_VALUE;
          default -> Condition.INVALID_OPTION_VALUE;
        };
    assertRefused("csv", "a INT", Map.of(key, value), sparks, key);
  }

  @Test
  void refusesNestedColumns() {
    assertRefused(
        "csv", "tags ARRAY<INT>", Map.of(), Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE, "tags");
  }

  /** Gives each option a value in {@code options}, and returns univocity set up to match. */
  private static CsvWriterSettings chooseOptions(Random random, Map<String, String> options) {
    CsvWriterSettings settings = new CsvWriterSettings();
    var format = settings.getFormat();
    Chooser choose = new Chooser(random, options);
    format.setDelimiter(choose.text("sep", ",", ",", ";", "\t", " ", "||", ", ", "§"));
    format.setLineSeparator(choose.text("lineSep", "\n", "\n", "\r\n", "\r", "~", "§§"));
    format.setQuote(choose.character("quote", "\"", "\"", "'", "«", ""));
    format.setQuoteEscape(choose.character("escape", "\\", "\\", "\"", "§", ""));
    if (random.nextBoolean()) {
      format.setCharToEscapeQuoteEscaping(choose.character("charToEscapeQuoteEscaping", "%", ""));
      format.setComment(choose.character("comment", "%", "é"));
    }
    settings.setNullValue(choose.text("nullValue", "", "", "NULL", "\"\"", "a,b", " ", "#", "\\N"));
    settings.setEmptyValue(choose.text("emptyValue", "\"\"", "\"\"", "", "é", " x ", "\"", "''"));
    settings.setQuoteAllFields(choose.flag("quoteAll"));
    settings.setQuoteEscapingEnabled(choose.flag("escapeQuotes"));
    settings.setIgnoreLeadingWhitespaces(choose.flag("ignoreLeadingWhiteSpace"));
    settings.setIgnoreTrailingWhitespaces(choose.flag("ignoreTrailingWhiteSpace"));
    settings.setSkipEmptyLines(true);
    return settings;
  }

  private static String text(Random random) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(5); i > 0; i--) {
      text.append(PIECES[random.nextInt(PIECES.length)]);
    }
    return text.toString();
  }

  private record Chooser(Random random, Map<String, String> options) {
    String text(String key, String... choices) {
      String choice = choices[random.nextInt(choices.length)];
      options.put(key, choice);
      return choice;
    }

    char character(String key, String... choices) {
      return (text(key, choices) + "\0").charAt(0);
    }

    boolean flag(String key) {
      return Boolean.parseBoolean(text(key, "true", "false"));
    }
  }
}
