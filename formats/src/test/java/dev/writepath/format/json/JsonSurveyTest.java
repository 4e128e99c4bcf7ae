package dev.writepath.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.BadRow;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.PreferredTypes;
import dev.writepath.format.lines.InputFixture;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonSurveyTest {
  @TempDir Path folder;

  private final JsonFileSource source = new JsonFileSource();
  private final List<BadRow> badRows = new ArrayList<>();
  private Options options = Options.NONE;
  private StructType fixed = StructType.of();
  private boolean skipsBadRows;
  private long splitBytes = 5;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      1; -2                                      | BIGINT
      1; 12345678901234567890                    | DECIMAL(20,0)
      1; 2.5; NaN                                | DOUBLE
      9007199254740993; 0.5                      | DECIMAL(17,1)
      1; 1e999                                   | STRING
      true; null                                 | BOOLEAN
      "007"; "12"                                | STRING
      "2024-02-29"; null                         | DATE
      "2024-02-29"; "2023-02-29"                 | STRING
      "2024-02-29T10:00:00"                      | TIMESTAMP_NTZ
      "2024-02-29T10:00:00Z"                     | TIMESTAMP
      "2024-02-29"; 1                            | STRING
      true; 1                                    | STRING
      null                                       | STRING
      {}                                         | STRING
      []                                         | ARRAY<STRING>
      []; [[1], null]; [[2.5]]                   | ARRAY<ARRAY<DOUBLE>>
      [1]; {"a":1}                               | STRING
      {}; {"b":[{"x":1}]}; {"a":1,"b":[{"y":1}]} | STRUCT<b: ARRAY<STRUCT<x: BIGINT, y: BIGINT>>, a: BIGINT>
      """)
  void findsTheTypeThatKeepsEveryValue(String values, String type) throws IOException {
    Inspection found = infer("{\"v\":" + values.replace("; ", "}\n{\"v\":") + "}");
    assertThat(found.schema().ddl()).isEqualTo("v " + type);
    assertThat(rows(found)).hasSize(values.split("; ", -1).length);
  }

  @Test
  void keepsTheSpellingOfMixedValues() throws IOException {
    assertThat(rows(infer("{'v':1.50}\n{'v':'x'}\n{'v':{'a': [1e3]}}")))
        .containsExactly(row("1.50"), row("x"), row("{'a': [1e3]}"));
  }

  @Test
  void ordersKeysAsTheInputDoes() throws IOException {
    Inspection found = infer("{'z':1}\n{'z':2}\n{'y':1,'z':3,'b':1}", "{'c':1,'b':2}\n{'a':1}");
    assertThat(found.schema().names()).containsExactly("z", "y", "b", "c", "a");
  }

  @Test
  void readsKeysThatCannotBeNames() throws IOException {
    Inspection found = infer("{'id':1,'ID':2,'':3,'s':{'Id':4,'ID':5}}\n{'id_1':6}");
    assertThat(found.schema().ddl())
        .isEqualTo(
            "id BIGINT, ID_2 BIGINT, _c2 BIGINT, s STRUCT<Id: BIGINT, ID_2: BIGINT>, id_1 BIGINT");
    assertThat(found.warnings()).hasSize(2);
    assertThat(rows(found))
        .containsExactly(row(1L, 2L, 3L, row(4L, 5L), null), row(null, null, null, null, 6L));
  }

  @Test
  void refusesAKeyThatUtf8CannotHold() {
    assertThatThrownBy(() -> infer("{\"a\\ud800\":1}"))
        .hasMessageContainingAll("line 1", "surrogate");
  }

  @Test
  void refusesTooManyColumnsWithARemedyThatWorks() throws IOException {
    options = options.with("maxColumns", "3");
    String text = "{'id':1,'m':{'a':1}}\n{'m':{'b':2}}\n{'m':{'c':3}}";
    assertThatThrownBy(() -> infer(text))
        .hasMessageContainingAll("more than 3 columns", "'m=MAP<STRING,STRING>'", "maxColumns");
    fixed = StructType.parse("m MAP<STRING,STRING>");
    assertThat(rows(infer(text))).contains(row(1L, Map.of("a", "1")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'k%d':1}", "{'m':{'k%d':1}}", "{'m':[{'k%d':1}]}"})
  void keysThatAreDataAreRefusedOnceTheirCellsAreMany(String row) throws IOException {
    splitBytes = 10_000;
    assertThat(infer(rowsOf(row, 50)).warnings()).isEmpty();
    assertThat(infer(rowsOf(row, 500)).warnings()).singleElement().asString().contains("MAP<");
    String many = rowsOf(row, 4000);
    assertThatThrownBy(() -> infer(many)).hasMessageContainingAll("MAP<", "maxCellsPerValue");
    options = options.with("maxCellsPerValue", "4000");
    assertThat(infer(many).schema().ddl()).contains("k3999");
  }

  @Test
  void keysThatAreDataCostNothingInAMap() throws IOException {
    splitBytes = 10_000;
    fixed = StructType.parse("m MAP<STRING,STRING>");
    Inspection found = infer(rowsOf("{'m':{'k%d':1}}", 4000));
    assertThat(found.warnings()).isEmpty();
    assertThat(rows(found)).hasSize(4000);
  }

  private static String rowsOf(String row, int count) {
    return IntStream.range(0, count).mapToObj(row::formatted).collect(Collectors.joining("\n"));
  }

  @Test
  void nestsAsDeepAsASchemaMay() throws IOException {
    StructType deepest = infer("{'v':" + "[".repeat(200) + "]".repeat(200) + "}").schema();
    assertThat(StructType.parse(deepest.ddl())).isEqualTo(deepest);
    assertThatThrownBy(() -> infer("{'v':" + "[".repeat(201) + "]".repeat(201) + "}"))
        .hasMessageContainingAll("200 deep", "'v=STRING'");
    assertThatThrownBy(() -> infer("{}")).hasMessageContaining("--schema");
  }

  @Test
  void aBadLineLeavesNoEvidence() throws IOException {
    skipsBadRows = true;
    Inspection found = infer("{'a':1}\n{'a':'x','b':\n{'a':2}");
    assertThat(rows(found)).containsExactly(row(1L), row(2L));
    assertThat(badRows).extracting(BadRow::line).containsExactly(2L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      {"a":"]}"}¶{"a":"\\""}¶            | one object per line
      [{"a":"]}"},{"a":"\\""}]           | an array of objects
      ¶[¶ {¶"a": "]}"¶},¶{"a":'"'}¶]¶    | an array of objects
      [{"a":"]}"}]¶[]¶[{"a":"\\""}]      | an array of objects
      {¶ "a": "]}"¶}¶{¶ "a": "\\""¶}     | objects across lines
      {"a":"]}"}{"a":"\\""}              | objects across lines
      """)
  void detectsTheLayout(String text, String layout) throws IOException {
    for (String saved : List.of(text.replace("¶", "\n"), "\uFEFF" + text.replace("¶", "\r\n"))) {
      Inspection found = infer(saved);
      assertThat(found.detected()).contains(layout);
      assertThat(rows(found)).containsExactly(row("]}"), row("\""));
    }
  }

  @Test
  void streamsObjectsLargerThanItsBufferWithinTheLimit() throws IOException {
    String value = "x".repeat(300_000);
    String text = "{'a':'" + value + "'\n}" + "{'a':'y'}\n".repeat(20_000);
    assertThat(rows(infer(text))).hasSize(20_001).startsWith(row(value));
    assertThatThrownBy(() -> infer(text + "{'a':}")).hasMessageContaining("line 20002, column a");
    options = options.with("maxRecordSize", "200k");
    assertThatThrownBy(() -> infer("[\n" + text))
        .hasMessageContainingAll("line 2", "maxRecordSize");
  }

  @Test
  void passesOverComments() throws IOException {
    options = options.with("allowComments", "true").with("multiLine", "true");
    assertThat(rows(infer("/* [ */ [{'a':1 // }\n}, /**/ {'a':2}] // end")))
        .containsExactly(row(1L), row(2L));
  }

  @Test
  void setsBadElementsAside() throws IOException {
    String text = "[{'a':1},\n{'a':\ntru},\n7,{'a':2}]";
    assertThatThrownBy(() -> infer(text))
        .hasMessageContaining(
            "line 3 (in element 2 of the array, which starts on line 2), column a");
    skipsBadRows = true;
    assertThat(rows(infer(text))).containsExactly(row(1L), row(2L));
    assertThat(badRows)
        .extracting(bad -> bad.line() + " " + new String(bad.text(), UTF_8))
        .containsExactly("2 {'a':\ntru}", "4 7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ",",
        ",{'a':2",
        ",{'a':'x",
        ",]",
        "{'a':2}]",
        ",{'a':[2}}]",
        "]]",
        ",{'a':'x}\n]"
      })
  void aBrokenArrayFailsEvenWhereBadRowsAreSaved(String rest) {
    skipsBadRows = true;
    assertThatThrownBy(() -> infer("[\n{'a':1}" + rest))
        .isInstanceOfSatisfying(
            WriteException.class,
            e -> assertThat(e.condition()).isEqualTo(Condition.MALFORMED_RECORD_IN_PARSING))
        .hasMessageContaining("line 2");
  }

  /** Surveys whole files, and checks that small splits merged backwards agree. */
  private Inspection infer(String... texts) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    for (String text : texts) {
      Path file = Files.writeString(folder.resolve(texts.length - files.size() + ".json"), text);
      files.add(
          new FileStatus(
              Files.size(file), false, 1, 1, 0, new org.apache.hadoop.fs.Path(file.toUri())));
    }
    Inspection inspected = source.inspect(files, Optional.empty(), context(options));
    JsonSurvey whole = new JsonSurvey(fixed, context(options));
    List<byte[]> parts = new ArrayList<>();
    for (FileSplit file : inspected.files()) {
      drain(whole, file);
      for (FileSplit split : source.split(file, splitBytes, context(file.options()))) {
        JsonSurvey part = new JsonSurvey(fixed, context(options));
        drain(part, split);
        parts.add(0, part.save());
      }
    }
    JsonSurvey merged = new JsonSurvey(fixed, context(options));
    parts.forEach(merged::merge);
    Inspection found = whole.conclude(inspected, PreferredTypes.NONE);
    assertThat(merged.conclude(inspected, PreferredTypes.NONE)).isEqualTo(found);
    return found;
  }

  private void drain(JsonSurvey survey, FileSplit split) throws IOException {
    try (BatchReader reader = survey.read(split, context(split.options()))) {
      reader.drain();
    }
  }

  private List<List<Object>> rows(Inspection found) throws IOException {
    badRows.clear();
    List<List<Object>> rows = new ArrayList<>();
    for (FileSplit file : found.files()) {
      try (BatchReader reader = source.open(file, found.schema(), context(file.options()))) {
        for (ColumnBatch batch = reader.next(); batch != null; batch = reader.next()) {
          for (int row = 0; row < batch.size(); row++) {
            rows.add(Values.getRow(batch, row));
          }
        }
      }
    }
    return rows;
  }

  private FormatContext context(Options given) {
    FormatContext plain = InputFixture.context(given);
    return new FormatContext(
        given,
        plain.settings(),
        plain.conf(),
        skipsBadRows ? Optional.of(badRows::add) : Optional.empty());
  }

  private static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }
}
