package dev.writepath.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.format.lines.InputFixture;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonFileSourceTest {
  private static final String NESTED =
      "id INT, tags ARRAY<STRING>, attrs MAP<STRING, INT>, point STRUCT<x: DOUBLE, s: STRING>";

  @TempDir Path folder;

  @Test
  void readsEveryScalarType() throws IOException {
    json(
            "{\"b\":true,\"i\":-128,\"l\":9223372036854775807,\"f\":1.5,\"d\":-0.0,\"m\":1e2,\"w\":\"0.5\",\"s\":\"é\\n\\ud83d\\ude00\"}",
            "b BOOLEAN, i TINYINT, l BIGINT, f FLOAT, d DOUBLE, m DECIMAL(5,2), w DECIMAL(38,1), s STRING")
        .assertRows(
            row(
                true,
                (byte) -128,
                Long.MAX_VALUE,
                1.5f,
                -0.0,
                new BigDecimal("100.00"),
                new BigDecimal("0.5"),
                "é\n😀"));
    json(
            "{'d':'2024-02-29','t':'1970-01-01T01:00:00+01:00','e':-2,'n':'2024-02-29T13:45:00'}",
            "d DATE, t TIMESTAMP, e TIMESTAMP, n TIMESTAMP_NTZ")
        .assertRows(
            row(
                LocalDate.of(2024, 2, 29),
                Instant.EPOCH,
                Instant.ofEpochSecond(-2),
                LocalDateTime.of(2024, 2, 29, 13, 45)));
    json("{'d':'NaN'}\n{'d':'-Infinity'}\n{'d':Infinity}\n{'d':'+INF'}", "d DOUBLE")
        .assertRows(
            row(Double.NaN),
            row(Double.NEGATIVE_INFINITY),
            row(Double.POSITIVE_INFINITY),
            row(Double.POSITIVE_INFINITY));
    assertThat(json("{'b':'AAH/'}", "b BINARY").rows().get(0).get(0))
        .isEqualTo(new byte[] {0, 1, -1});
  }

  @Test
  void readsIntervalsFromStrings() throws IOException {
    String schema = "y INTERVAL YEAR TO MONTH, d ARRAY<INTERVAL DAY TO MINUTE>";
    Duration time = Duration.parse("P1DT2H3M");

    json(
            "{\"y\":\"-1-2\",\"d\":[\"1 02:03\",null,\"INTERVAL '-1 02:03' DAY TO MINUTE\"]}\n{}",
            schema)
        .assertRows(row(Period.of(-1, -2, 0), row(time, null, time.negated())), row(null, null));
    assertThatThrownBy(() -> json("{'y':14}", schema).rows())
        .isInstanceOf(WriteException.class)
        .hasMessageContaining("line 1");
  }

  @Test
  void readsNestedValuesAcrossAnyLineEnds() throws IOException {
    json(
            "\uFEFF{'id':1,'tags':['a',null],'attrs':{\"\\ud83d\\ude00\":1},'point':{'z':[{}],'x':1.5}}\r\n \n\n"
                + "{'other':{'id':9},'tags':[],'attrs':{},'point':{},'id':2}\r{}\n{'point':null,'ID':4}",
            NESTED)
        .assertRows(
            row(1, row("a", null), Map.of("😀", 1), row(1.5, null)),
            row(2, row(), Map.of(), row(null, null)),
            row(null, null, null, null),
            row(null, null, null, null));
    json("{'m':{'7':[{'a':1},null]}}", "m MAP<INT, ARRAY<STRUCT<a: INT>>>")
        .assertRows(row(Map.of(7, row(row(1), null))));
  }

  @Test
  void keepsTheSpellingOfOtherValuesInAStringColumn() throws IOException {
    json(
            "{'s': 1.50 }\n{'s':true}\n{'s' : {'é': [1e3,  null]} ,'a':[007, -1,[ ]]}",
            "s STRING, a ARRAY<STRING>",
            "allowNumericLeadingZeros",
            "true")
        .assertRows(
            row("1.50", null),
            row("true", null),
            row("{'é': [1e3,  null]}", row("007", "-1", "[ ]")));
  }

  @Test
  void followsSparksOptions() throws IOException {
    json(
            "// note\n{d:'29/02/2024', /* x */ t:'01.01.1970 01:00'} // end",
            "d DATE, t TIMESTAMP",
            "allowComments",
            "true",
            "ALLOWUNQUOTEDFIELDNAMES",
            "true",
            "dateFormat",
            "dd/MM/yyyy",
            "timestampFormat",
            "dd.MM.yyyy HH:mm",
            "timeZone",
            "+01:00")
        .assertRows(row(LocalDate.of(2024, 2, 29), Instant.EPOCH));
    json("{'id':\n1};{'id':2}", "id INT", "lineSep", ";").assertRows(row(1), row(2));
    json("{'id':1}", "id INT", "allowSingleQuotes", "false").assertMalformed("not valid JSON");
    assertThat(new JsonFileSource().optionNames()).contains("allowComments", "timeZone", "lineSep");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      {"id":1.5}                     | , column id: '1.5' does not fit INT
      {"id":2147483648}              | , column id: '2147483648' does not fit INT
      {"id":"1"}                     | , column id: the string '1' does not fit INT
      {"id":{}}                      | , column id: an object does not fit INT
      {"tags":"a"}                   | , column tags: the string 'a' does not fit ARRAY<STRING>
      {"point":{"x":"1.5"}}          | , column point.x: the string '1.5' does not fit DOUBLE
      {"point":{"x":1e999}}          | , column point.x: '1e999' does not fit DOUBLE
      {"point":[]}                   | , column point: an array does not fit STRUCT
      {"attrs":{"a b":true}}         | , column attrs.`a b`: 'true' does not fit INT
      {"id":null,"id":2}             | , column id: the key 'id' comes twice
      {"attrs":{"k":1,"k":1}}        | , column attrs.k: the key 'k' comes twice
      {"tags":["a","\\ud800x"]}      | , column tags[1]: \\uD800 is a lone surrogate
      {"attrs":{"\\udc00":1}}        | , column attrs
      {"id":1} x                     | : text follows the end
      {"id":1}{"id":2}               | : text follows the end
      [{"id":1}]                     | : the line starts with '['
      null                           | : the line starts with 'null'
      {"tags":["a"                   | , column tags[0]: the line '{"tags":["a"' ends inside
      {"id":1,                       | , column id: the line '{"id":1,' ends inside
      {"id":tru}                     | , column id: '{"id":tru}' is not valid JSON
      """)
  void namesTheLineAndColumnOfAFault(String line, String message) throws IOException {
    json("{}\r\n\r{}\n" + line + "\n{}", NESTED).assertMalformed("line 4" + message);
  }

  @Test
  void refusesValuesThatWouldChange() throws IOException {
    json("{'v':1.005}", "v DECIMAL(9,2)").assertMalformed("does not fit DECIMAL(9,2)");
    json("{'v':'a*b='}", "v BINARY").assertMalformed("Base64");
    json("{'v':9223372036855}", "v TIMESTAMP").assertMalformed("does not fit TIMESTAMP");
    json("{'v':{'1':1,'01':2}}", "v MAP<INT, INT>").assertMalformed("'01' comes twice");
    byte[] latin = "{}\n{\"point\":{\"s\":\"café\"}}".getBytes(ISO_8859_1);
    new InputFixture(
            new JsonFileSource(), folder.resolve("latin.json"), latin, NESTED, "encoding", "UTF-8")
        .assertMalformed("line 2, column point.s", "0xE9", "not valid UTF-8");
  }

  @Test
  void limitsLengthDepthAndMemory() throws IOException {
    String deep = "{'s':" + "[".repeat(50_000) + "]".repeat(50_000) + "}";
    json(deep, "s STRING")
        .assertMalformed("line 1, column s[0]", "more than 1000 deep", "maxNestingDepth");
    assertThat(json(deep, "id INT", "maxNestingDepth", "50001").rows()).hasSize(1);
    json("{}\n" + deep, "s STRING", "maxRecordSize", "1k")
        .assertMalformed("line 2", "maxRecordSize");
    String wide =
        IntStream.range(0, 100).mapToObj(i -> "f" + i + ": INT").collect(Collectors.joining(","));
    json(
            "{'a':[" + "{},".repeat(5000) + "{}]}",
            "a ARRAY<STRUCT<" + wide + ">>",
            "maxRecordSize",
            "16k")
        .assertMalformed("bytes of memory", "maxRecordSize");
  }

  @Test
  void readsManyBatchesWithEverNewKeys() throws IOException {
    String text =
        IntStream.range(0, 12_000)
            .mapToObj(i -> "{m:{'key" + i + "':" + i + "}}\n")
            .collect(Collectors.joining());
    assertThat(json(text, "m MAP<STRING, INT>", "allowUnquotedFieldNames", "true").rows())
        .isEqualTo(IntStream.range(0, 12_000).mapToObj(i -> row(Map.of("key" + i, i))).toList());
  }

  @Test
  void aDamagedLineIsARowOrAnErrorInTheUsersTerms() throws IOException {
    String sound =
        "{\"id\":-1,\"tags\":[\"é\\u00e9\",{\"a\":1e2}],\"attrs\":{'k':null},\"z\":[true],\"point\":{\"x\":NaN}}";
    String replacements = "{}[]\"',:\\/#+-.0eNé\t\0";
    Random random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 600; i++) {
      StringBuilder line = new StringBuilder(sound);
      line.setCharAt(
          random.nextInt(line.length()),
          replacements.charAt(random.nextInt(replacements.length())));
      try {
        assertThat(json(line.toString(), NESTED).rows()).hasSize(1);
      } catch (WriteException e) {
        refused++;
        assertThat(e.getMessage()).contains("line 1").doesNotContain("Feature", "Source:");
      }
    }
    assertThat(refused).isBetween(300, 599);
  }

  @Test
  void refusesWhatItCannotReadBeforeTheJob() {
    assertThatThrownBy(() -> json("", "a ARRAY<MAP<BINARY, INT>>"))
        .hasMessageContaining("keys of type BINARY");
    assertThatThrownBy(() -> json("", "a INT", "multiLine", "maybe"))
        .hasMessageContaining("multiLine");
    assertThatThrownBy(() -> json("", "a INT", "mode", "PERMISSIVE"))
        .hasMessageContaining("FAILFAST");
  }

  private InputFixture json(String text, String schema, String... options) throws IOException {
    return new InputFixture(
        new JsonFileSource(), folder.resolve("data.json"), text.getBytes(UTF_8), schema, options);
  }

  private static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }
}
