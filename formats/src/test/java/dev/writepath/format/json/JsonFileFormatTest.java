package dev.writepath.format.json;

import static dev.writepath.format.print.PrintedFiles.batch;
import static dev.writepath.format.print.PrintedFiles.print;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.print.PrintedFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class JsonFileFormatTest {
  private static final ColumnBatch LOSSY =
      batch(
          "n INT, t TIMESTAMP, d DECIMAL(12,10), m MAP<DATE,INT>",
          null,
          Instant.parse("2024-02-29T12:00:00.123456Z"),
          new BigDecimal("1E-10"),
          Map.of(LocalDate.of(1970, 1, 3), 1));

  /** Spark uses Jackson's generator for characters, which shares no code with that for bytes. */
  @Property(seed = "1", tries = 300)
  void escapesAsTheGeneratorForCharactersDoes(@ForAll("texts") String text, @ForAll boolean ascii)
      throws IOException {
    StringWriter expected = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(expected)) {
      json.setHighestNonEscapedChar(ascii ? 127 : 0);
      json.writeStartObject();
      json.writeObjectFieldStart(text);
      json.writeStringField(text, text);
      json.writeEndObject();
      json.writeEndObject();
    }
    ColumnBatch batch =
        new ColumnBatch(
            StructType.of(new Field(text, new MapType(ScalarType.STRING, ScalarType.STRING))));
    Values.appendRow(batch, List.of(Map.of(text, text)));
    assertThat(print("json", batch, Map.of("writeNonAsciiCharacterAsCodePoint", "" + ascii)))
        .isEqualTo(expected + "\n");
  }

  @Provide
  Arbitrary<String> texts() {
    Arbitrary<String> piece =
        Arbitraries.of("a", "\"", "\\", "/", "\n", "\0", "\037", "\177", "é", "€", "😀", "\uFFFD");
    return Combinators.combine(piece.list().ofMaxSize(7), Arbitraries.of(1, 1, 1, 3001))
        .as((pieces, times) -> String.join("", pieces).repeat(times));
  }

  @Test
  void filesCutWhatSparkCuts() throws IOException {
    assertThat(print("json", LOSSY, PrintedFiles.likeSpark(Map.of())))
        .isEqualTo("{\"t\":\"2024-02-29T12:00:00.123Z\",\"d\":1E-10,\"m\":{\"2\":1}}\n");
  }

  @Test
  void jsonLinesLosesNothing() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    JsonLines lines = new JsonLines(LOSSY.schema(), out, ZoneId.of("Europe/Paris"));
    lines.write(LOSSY, 0, 1);
    lines.flush();
    assertThat(out.toString(UTF_8))
        .isEqualTo(
            "{\"n\":null,\"t\":\"2024-02-29T13:00:00.123456+01:00\",\"d\":0.0000000001,"
                + "\"m\":{\"1970-01-03\":1}}\n");
  }

  @Test
  void theOptionForNullsBeatsTheSetting() throws IOException {
    ColumnBatch rows = batch("s STRUCT<a: INT>", Collections.singletonList(null), null);
    String setting = "spark.sql.jsonGenerator.ignoreNullFields";
    assertThat(print("json", rows, Map.of(setting, "false")))
        .isEqualTo("{\"s\":{\"a\":null}}\n{\"s\":null}\n");
    assertThat(print("json", rows, Map.of(setting, "false", "ignoreNullFields", "true")))
        .isEqualTo("{\"s\":{}}\n{}\n");
  }

  @Test
  void quotesWhatJsonHasNoNumberFor() throws IOException {
    ColumnBatch rows =
        batch("a ARRAY<FLOAT>", Arrays.asList(Float.NaN, Float.NEGATIVE_INFINITY, 1e10f, null));
    assertThat(print("json", rows, Map.of()))
        .isEqualTo("{\"a\":[\"NaN\",\"-Infinity\",1.0E10,null]}\n");
  }

  @Test
  void keysOfAnyTypeBecomeNames() throws IOException {
    ColumnBatch rows =
        batch(
            "a MAP<DOUBLE,INT>, b MAP<BINARY,INT>, c MAP<ARRAY<STRING>,INT>",
            Map.of(1.5, 1),
            Map.of(new byte[] {1}, 2),
            Map.of(List.of("x", "y"), 3));
    assertThat(print("json", rows, Map.of()))
        .isEqualTo("{\"a\":{\"1.5\":1},\"b\":{\"AQ==\":2},\"c\":{\"[\\\"x\\\",\\\"y\\\"]\":3}}\n");
  }

  @Test
  void indentsAndSorts() throws IOException {
    ColumnBatch rows =
        batch("b INT, a MAP<INT,INT>", 1, new TreeMap<>(Map.of(9, 1, 10, 2)), 2, null);
    assertThat(print("json", rows, Map.of("pretty", "true", "sortKeys", "true")))
        .isEqualTo(
            """
            {
              "a" : {
                "10" : 2,
                "9" : 1
              },
              "b" : 1
            }
            {
              "b" : 2
            }
            """);
  }
}
