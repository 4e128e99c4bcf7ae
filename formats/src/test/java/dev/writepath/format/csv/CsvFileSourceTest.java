package dev.writepath.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.format.FormatContext;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileSourceTest {
  private static final String ID_NAME = "id INT, name STRING";

  @TempDir Path folder;

  @Test
  void readsEveryScalarType() throws IOException {
    CsvFixture csv =
        csv(
            "TRUE,-128,32767,7, 9007199254740993 ,1.5,-Inf,12.3,1e20,é,2024-02-29,"
                + "2024-01-01 01:00,2024-01-01T01:00:00.5\n,,,,,,,,,,,,",
            "a BOOLEAN, b TINYINT, c SMALLINT, d INT, e BIGINT, f FLOAT, g DOUBLE, h DECIMAL(5,2),"
                + " i DECIMAL(30,1), j STRING, k DATE, l TIMESTAMP, m TIMESTAMP_NTZ",
            "timeZone",
            "Europe/Paris");
    csv.assertRows(
        row(
            true,
            (byte) -128,
            (short) 32767,
            7,
            9007199254740993L,
            1.5f,
            Double.NEGATIVE_INFINITY,
            new BigDecimal("12.30"),
            new BigDecimal("100000000000000000000.0"),
            "é",
            LocalDate.of(2024, 2, 29),
            Instant.parse("2024-01-01T00:00:00Z"),
            LocalDateTime.parse("2024-01-01T01:00:00.5")),
        row(new Object[13]));
  }

  @Test
  void takesAnyLineEndAndSkipsWhatIsNoRow() throws IOException {
    csv("\uFEFF\n \n\"id\",name\r\n1,a\r2,\"b\r\n\"\"c\"\n\n  \n3,3\" bore", ID_NAME)
        .assertRows(row(1, "a"), row(2, "b\r\n\"c"), row(3, "3\" bore"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\uFEFF", "\n\r\n", "id,name", "id,name\n"})
  void aFileMayHaveNoRows(String text) throws IOException {
    csv(text, ID_NAME).assertRows();
  }

  @Test
  void onlyQuotesTellAnEmptyStringFromNull() throws IOException {
    csv(",\n\"\",\"\"\n", ID_NAME).assertRows(row(null, null), row(null, ""));
    csv("NA,\"NA\"\n\"\",\"\"\n1,\n", ID_NAME, "NULLVALUE", "NA", "emptyValue", "-")
        .assertRows(row(null, null), row(null, "-"), row(1, null));
  }

  @Test
  void obeysTheDialect() throws IOException {
    csv("1\ta,b\n", ID_NAME, "delimiter", "\\t").assertRows(row(1, "a,b"));
    csv("1||a|b\n2|||", ID_NAME, "sep", "||").assertRows(row(1, "a|b"), row(2, "|"));
    csv("1¦§\n", ID_NAME, "sep", "¦").assertRows(row(1, "§"));
    csv("1,'a,''\"'\n", ID_NAME, "quote", "'").assertRows(row(1, "a,'\""));
    csv("1,\"a\n", ID_NAME, "quote", "").assertRows(row(1, "\"a"));
    csv("1,\"\\\"\\n\\\\\"\n2,c:\\\n", ID_NAME, "escape", "\\")
        .assertRows(row(1, "\"\\n\\"), row(2, "c:\\"));
    csv("#,\"\nid,name\n1,#\n#2,b", ID_NAME, "comment", "#").assertRows(row(1, "#"));
    csv("1,a\n;!;!2,\";!\";!3,;", ID_NAME, "lineSep", ";!")
        .assertRows(row(1, "a\n"), row(2, ";!"), row(3, ";"));
  }

  @Test
  void trimsOutsideQuotesWhenAsked() throws IOException {
    String leading = "ignoreLeadingWhiteSpace";
    String trailing = "ignoreTrailingWhiteSpace";
    csv("1, a \n", ID_NAME).assertRows(row(1, " a "));
    csv("1, a \n", ID_NAME, leading, "true").assertRows(row(1, "a "));
    csv("1, a \n", ID_NAME, trailing, "true").assertRows(row(1, " a"));
    csv("1\t \" a\n\" \n\t \n", ID_NAME, leading, "true", trailing, "true", "sep", "\t")
        .assertRows(row(1, " a\n"), row(null, null));
  }

  @Test
  void aFirstLineThatRepeatsTheNamesIsAHeader() throws IOException {
    String schema = "a STRING, b STRING";
    csv("A , b\na,b\n", schema).assertRows(row("a", "b"));
    csv("a,c\n", schema).assertRows(row("a", "c"));
    csv("a,a\n", schema).assertRows(row("a", "a"));
    csv("a,b\n", schema, "header", "false").assertRows(row("a", "b"));
    csv("a,y\n1,2\n", schema, "header", "true").assertRows(row("1", "2"));
  }

  @Test
  void aHeaderInAnotherOrderIsMatchedByName() throws IOException {
    csv("NAME,id\nada,1\nbob,2\n", ID_NAME).assertRows(row(1, "ada"), row(2, "bob"));
    csv("name,id\nada,1\n", ID_NAME, "header", "true").assertRows(row(1, "ada"));
    csv("name,id\nada,x\n", ID_NAME).assertMalformed("line 2, column id", "'x'");
    csv("name,key\n1,2\n", ID_NAME, "header", "true").assertMalformed("line 1", "'name'", "'key'");
    csv("id\n1,a\n", ID_NAME, "header", "true")
        .assertMalformed("line 2", "has 2 fields where 1 is");
  }

  @Test
  void aMalformedRowIsNamedWithItsPlaceAndARemedy() throws IOException {
    String before = "id,name\r\n1,\"a\nb\"\r\r\n";
    csv(before + "2,b,c\n", ID_NAME)
        .assertMalformed("line 5, after column name", "3 fields", "'c'");
    csv(before + "2\n", ID_NAME).assertMalformed("line 5, column name", "1 field where");
    csv(before + "2,\"b\n3,c\n", ID_NAME).assertMalformed("line 5, column name", "never closed");
    csv(before + "2,\"b\"c\n", ID_NAME)
        .assertMalformed("line 5, column name", "'\"b\"c'", "escape");
    csv(before + "2147483648,b", ID_NAME).assertMalformed("line 5, column id", "2147483647");
    csv(before + "9".repeat(99) + ",b", ID_NAME).assertMalformed("'" + "9".repeat(60) + "...'");
    csv("key,label\n", ID_NAME).assertMalformed("line 1, column id", "header=true");
    csv("\"a\r\nb\",x\n", "name STRING, id INT")
        .assertMalformed("line 2 (in the row that starts on line 1)");
  }

  @Test
  void theFirstBadRowIsTheOneReported() throws IOException {
    csv("1,1\n \n1,x\ny,1\n1\n", "a INT, b INT").assertMalformed("line 3, column b");
    csv("1,1\n1\ny,1\n", "a INT, b INT").assertMalformed("line 2, column b");
  }

  @Test
  void onlyBinaryColumnsTakeBytesThatAreNotUtf8() throws IOException {
    byte[] latin = "1,a\n2,Köln\n".getBytes(StandardCharsets.ISO_8859_1);
    Path file = folder.resolve("data.csv");
    new CsvFixture(file, latin, ID_NAME, "encoding", "UTF-8")
        .assertMalformed("line 2, column name", "not valid UTF-8");
    assertThat(new CsvFixture(file, latin, "id INT, name BINARY").rows().get(1).get(1))
        .isEqualTo(Arrays.copyOfRange(latin, 6, 10));
  }

  @Test
  void limitsAreExactAndNameTheirOption() throws IOException {
    csv("1,abcd\n2,\"\n\"\n", ID_NAME, "maxRecordSize", "6")
        .assertRows(row(1, "abcd"), row(2, "\n"));
    csv("1,a\n2,abcde\n", ID_NAME, "maxRecordSize", "6").assertMalformed("line 2", "maxRecordSize");
    csv("1,\"a\n" + "2,b\n".repeat(20), ID_NAME, "maxRecordSize", "9")
        .assertMalformed("line 1", "unclosed quote");
    csv("1,a\n" + ",".repeat(99), ID_NAME, "maxColumns", "2")
        .assertMalformed("line 2", "maxColumns");
  }

  @Test
  void readsRecordsLargerThanItsBufferAndFilesOfManyBatches() throws IOException {
    String large = "x\"\n".repeat(300_000);
    CsvFixture csv =
        csv("1,\"" + large.replace("\"", "\"\"") + "\"\n" + "2,b\n".repeat(100_000), ID_NAME);
    List<List<Object>> expected = new ArrayList<>(Collections.nCopies(100_000, row(2, "b")));
    expected.add(0, row(1, large));
    assertThat(csv.rows()).isEqualTo(expected);
    assertThat(csv.rows(70_001)).isEqualTo(expected);
  }

  @Test
  void theDriverDoesNotOpenAFileOfAFewSplits() throws IOException {
    CsvFixture csv = csv("1,a\n".repeat(40), ID_NAME);
    Files.delete(folder.resolve("data.csv"));
    assertThat(csv.splits(10)).hasSize(16);
  }

  @Test
  void aFileThatShrankAfterPlanningFails() throws IOException {
    CsvFixture csv = csv("1,a\n2,b\n", ID_NAME);
    Files.writeString(folder.resolve("data.csv"), "1,a\n");
    assertThatThrownBy(csv::rows).isInstanceOf(EOFException.class).hasMessageContaining("shrunk");
  }

  @ParameterizedTest
  @CsvSource({
    "mode,PERMISSIVE", "encoding,UTF-99", "sep,''", "sep,\"", "quote,ab", "lineSep,;;",
    "header,yes", "multiLine,2", "dateFormat,YYYY-MM", "timestampFormat,{", "timeZone,Mars",
        "maxRecordSize,1g"
  })
  void refusesABadOptionBeforeReading(String name, String value) {
    assertThatThrownBy(() -> csv("", ID_NAME, name, value))
        .hasMessageContaining(name)
        .extracting("condition")
        .isEqualTo(Condition.INVALID_OPTION_VALUE);
  }

  @ParameterizedTest
  @CsvSource({"STRING", "BINARY"})
  void textThatItsPaddingMakesTooLongForAFolderIsNotTrimmed(String type) throws IOException {
    CsvFixture csv =
        csv(
            "1,Oslo" + " ".repeat(300),
            "id INT, city " + type,
            ValueFormats.FOLDER_NAME_PREFIX + "city",
            "city");

    assertThatThrownBy(csv::rows).hasMessageContainingAll("line 1", "city", "folder");
  }

  @Test
  void needsAFlatSchema() {
    assertThatThrownBy(() -> csv("", "tags ARRAY<INT>"))
        .hasMessageContaining("tags")
        .extracting("condition")
        .isEqualTo(Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE);
    FormatContext context = CsvFixture.context(Options.NONE);
    assertThatThrownBy(() -> new CsvFileSource().inspect(List.of(), Optional.empty(), context))
        .hasMessageContaining("--schema")
        .extracting("condition")
        .isEqualTo(Condition.UNABLE_TO_INFER_SCHEMA);
  }

  private CsvFixture csv(String text, String schema, String... options) throws IOException {
    return new CsvFixture(folder.resolve("data.csv"), text.getBytes(UTF_8), schema, options);
  }

  private static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }
}
