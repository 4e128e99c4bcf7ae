package dev.writepath.it.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.writepath.driver.WriteSession;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Trees;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.WriteRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Inputs that other tools get wrong, read whole on the driver and in tiny splits on an executor.
 */
class InputCasesIT {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static WriteSession session;

  @TempDir Path folder;

  @BeforeAll
  static void open() {
    session = WriteSession.builder().cores(2).open();
  }

  @AfterAll
  static void close() {
    session.close();
  }

  static Stream<Arguments> cases() throws Exception {
    Path root = Path.of(InputCasesIT.class.getResource("/input-cases").toURI());
    return Trees.list(root).stream()
        .filter(path -> path.endsWith("/case.json"))
        .map(path -> root.resolve(path).getParent())
        .map(one -> Named.of(one.getFileName().toString(), one))
        .flatMap(one -> Stream.of(Arguments.of(one, "128m", "4m"), Arguments.of(one, "64", "0")));
  }

  @ParameterizedTest(name = "{0} in splits of {1}")
  @MethodSource("cases")
  void givesTheRightRowsOrNone(Path caseFolder, String splitBytes, String onDriver)
      throws Exception {
    JsonNode spec = JSON.readTree(caseFolder.resolve("case.json").toFile());
    Path out = folder.resolve("out");
    assertThat(spec.get("args")).as("flags, which this test does not pass on").isEmpty();
    WriteRequest request =
        WriteRequest.from(caseFolder.resolve("in").toString())
            .conf("spark.sql.files.maxPartitionBytes", splitBytes)
            .conf("writepath.input.inferOnDriver", onDriver)
            .to(out.toString());

    if (spec.get("expect").has("refused")) {
      String[] texts =
          spec.at("/expect/refused").valueStream().map(JsonNode::asText).toArray(String[]::new);
      assertThatThrownBy(() -> session.write(request))
          .isInstanceOf(JobFailedException.class)
          .hasMessageContainingAll(texts);
      assertThat(out).doesNotExist();
      return;
    }
    session.write(request);

    List<Map<String, Object>> rows = new ArrayList<>();
    for (String row : DuckDb.query("SELECT to_json(t) FROM '%s/*.parquet' t".formatted(out))) {
      rows.add(comparable(JSON.readTree(row)));
    }
    assertThat(rows)
        .containsExactlyInAnyOrderElementsOf(
            spec.at("/expect/rows").valueStream().map(InputCasesIT::comparable).toList());
  }

  /** Numbers are equal by value, and never equal to text. */
  private static Map<String, Object> comparable(JsonNode row) {
    Map<String, Object> values = new TreeMap<>();
    row.forEachEntry(
        (name, value) ->
            values.put(name, value.isNumber() ? value.decimalValue().stripTrailingZeros() : value));
    return values;
  }
}
