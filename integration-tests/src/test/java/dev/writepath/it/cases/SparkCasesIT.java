package dev.writepath.it.cases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writepath.driver.WriteSession;
import dev.writepath.it.support.Trees;
import dev.writepath.job.Defaults;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case leaves the folder that real Spark left, unless Spark lost data and we do not. */
class SparkCasesIT {
  private static final Set<String> SPARK_LOSES_DATA =
      Set.of(
          // Spark makes up nulls for a declared column that the input lacks.
          "bucket-errors",
          "codec-json-text",
          "csv-binary-styles",
          "csv-dialects",
          "csv-options",
          "csv-quoting",
          "format-text",
          "orc-old-times",
          "text-times",
          "types-csv",
          "types-json");

  /** Spark leaves files there that no reader can read together, or deletes every partition. */
  private static final Set<String> SPARK_IGNORES_THE_DESTINATION =
      Set.of(
          "committer-class",
          "empty-unpartitioned",
          "max-records",
          "overwrite-dynamic-unpartitioned",
          "partition-number-boolean",
          "types-intervals",
          "types-orc",
          "types-parquet");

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

  static Stream<Named<Path>> cases() throws Exception {
    Path root = Path.of(SparkCasesIT.class.getResource("/spark-cases").toURI());
    return Trees.list(root).stream()
        .filter(path -> path.endsWith("/case.json"))
        .map(path -> root.resolve(path).getParent())
        .map(one -> Named.of(one.getFileName().toString(), one));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void sparksDefaultsLeaveWhatSparkLeft(Path caseFolder) throws Exception {
    compare(caseFolder, Defaults.SPARK, "v1");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void safeDefaultsDifferOnlyWhereSparkLosesData(Path caseFolder) throws Exception {
    String name = caseFolder.getFileName().toString();
    if (SPARK_LOSES_DATA.contains(name) || SPARK_IGNORES_THE_DESTINATION.contains(name)) {
      assertThatThrownBy(() -> compare(caseFolder, Defaults.SAFE, "journal"))
          .isInstanceOf(AssertionError.class);
      compare(caseFolder, Defaults.SPARK, "journal");
    } else {
      compare(caseFolder, Defaults.SAFE, "journal");
    }
  }

  private void compare(Path caseFolder, Defaults defaults, String protocol) throws Exception {
    JsonNode spec = OutputFiles.JSON.readTree(caseFolder.resolve("case.json").toFile());
    JsonNode expected = OutputFiles.JSON.readTree(caseFolder.resolve("expected.json").toFile());
    Path out = folder.resolve(defaults.name());
    OutputFiles files = new OutputFiles(out);
    if (spec.has("before")) {
      Files.createDirectory(out);
      for (Map.Entry<String, JsonNode> file : spec.get("before").properties()) {
        Trees.write(out.resolve(file.getKey()), file.getValue().asText());
      }
    }

    for (int i = 0; i < spec.get("steps").size(); i++) {
      WriteRequest.Builder request = request(caseFolder, spec.get("steps").get(i));
      request.conf(Settings.DEFAULTS.key(), defaults.name());
      String outcome = run(request.to(out.toString()), protocol);
      String sparks = expected.get("steps").get(i).get("outcome").asText();
      // Where Spark has no name for its error, any will do.
      String allowed =
          sparks.matches("error|_LEGACY.*") ? "(?!ok$).*" : sparks.split("\\.", -1)[0] + "(: .*)?";
      assertThat(outcome).as("step %d", i + 1).matches("(?s)" + allowed);
      files.noteStep(i + 1);
    }

    assertThat(Files.exists(out)).isEqualTo(expected.get("outputExists").asBoolean());
    assertThat(files.emptyFolders()).isEqualTo(texts(expected.get("emptyDirectories")));
    List<JsonNode> wanted =
        expected
            .get("files")
            .valueStream()
            .filter(file -> !file.get("kind").asText().equals("checksum"))
            .toList();
    assertThat(files.byName().keySet())
        .containsExactlyInAnyOrderElementsOf(
            wanted.stream().map(file -> file.get("path").asText()).toList());
    for (JsonNode file : wanted) {
      String name = file.get("path").asText();
      ObjectNode actual = OutputFiles.describe(files.byName().get(name), file);
      for (Map.Entry<String, JsonNode> fact : actual.properties()) {
        assertThat(fact.getValue().toString())
            .as("%s of %s", fact.getKey(), name)
            .isEqualTo(file.get(fact.getKey()).toString());
      }
    }
  }

  private static String run(WriteRequest request, String protocol) {
    boolean hasChoice =
        request.api() == WriteRequest.Api.SQL
            && request.settings().asMap().keySet().stream()
                .noneMatch(key -> key.matches(".*(algorithm.version|CommitterClass)"));
    try {
      session.write(
          hasChoice ? request.toBuilder().protocol(protocol).to(request.output()) : request);
      return "ok";
    } catch (WriteException e) {
      return e.condition() + ": " + e.getMessage();
    }
  }

  private static WriteRequest.Builder request(Path caseFolder, JsonNode step) {
    WriteRequest.Builder request =
        WriteRequest.from(caseFolder.resolve(step.get("input").asText()).toString())
            .inputFormat(step.get("inputFormat").asText())
            .schema(step.get("schema").asText())
            .partitionBy(texts(step.path("partitionBy")))
            .conf("spark.sql.session.timeZone", "UTC")
            .conf("spark.sql.files.openCostInBytes", "128m");
    if (step.has("api")) {
      request.api(
          step.get("api").asText().equals("rdd-mapred")
              ? WriteRequest.Api.MAPRED
              : WriteRequest.Api.MAPREDUCE);
      request.format(step.get("outputFormat").asText());
    } else {
      request.format(step.get("format").asText()).mode(SaveMode.parse(step.get("mode").asText()));
    }
    if (step.has("bucketBy")) {
      request.bucketBy(step.at("/bucketBy/buckets").asInt(), texts(step.at("/bucketBy/columns")));
      request.sortBy(texts(step.at("/bucketBy/sortBy")));
    }
    step.path("conf").forEachEntry((key, value) -> request.conf(key, value.asText()));
    step.path("options").forEachEntry((key, value) -> request.option(key, value.asText()));
    step.path("inputOptions")
        .forEachEntry((key, value) -> request.inputOption(key, value.asText()));
    return request;
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }
}
