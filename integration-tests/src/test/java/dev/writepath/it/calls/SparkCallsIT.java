package dev.writepath.it.calls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.driver.WriteSession;
import dev.writepath.it.support.Trees;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The protocol gets the calls that it got from real Spark, and the same files are left. */
class SparkCallsIT {
  private static final Pattern RANDOM_UUID =
      Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final Pattern TRACKER = Pattern.compile("(?<=_)\\d{15,}");

  @TempDir Path folder;

  static Stream<Arguments> traces() {
    return Stream.of(
        trace("plain", write -> write),
        trace("partitioned", write -> write.format("parquet").partitionBy("p")),
        trace("empty-tasks", write -> write.conf(TracedRows.ROWS_PER_TASK, "0")),
        trace("static-overwrite", write -> write.partitionBy("p").mode(SaveMode.OVERWRITE)),
        trace(
            "dynamic-overwrite",
            write ->
                write
                    .partitionBy("p")
                    .mode(SaveMode.OVERWRITE)
                    .option("partitionOverwriteMode", "dynamic")),
        trace("custom-location", write -> write.partitionBy("p").mode(SaveMode.APPEND)),
        trace("task-retry", write -> write.conf(TracedRows.FAILING_ATTEMPTS, "1")),
        trace("job-fails", write -> write.conf(TracedRows.FAILING_ATTEMPTS, "4")),
        trace(
            "job-fails-algorithm-2",
            write ->
                write
                    .conf(TracedRows.FAILING_ATTEMPTS, "4")
                    .conf("spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version", "2")),
        trace(
            "task-fails-after-commit",
            write -> write.conf(TracingProtocol.THROW_IN, "commitTask 1.0")),
        trace("commit-job-throws", write -> write.conf(TracingProtocol.THROW_IN, "commitJob")),
        trace(
            "setup-job-throws",
            write -> write.mode(SaveMode.OVERWRITE).conf(TracingProtocol.THROW_IN, "setupJob")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("traces")
  void matchesTheRecording(String name, UnaryOperator<WriteRequest.Builder> variation)
      throws Exception {
    List<String> recorded = recorded(name);
    WriteRequest request = variation.apply(baseRequest()).to(folder.resolve("OUT").toString());
    if (name.equals("custom-location")) {
      request =
          request.toBuilder().partitionLocation("p=1", folder + "/elsewhere").to(request.output());
    }
    if (request.mode() == SaveMode.OVERWRITE) {
      Trees.write(folder.resolve("OUT/p=0/old.csv"), "-1\n");
      Trees.write(folder.resolve("OUT/p=9/old.csv"), "-2\n");
    }

    String outcome = run(request);

    List<String> seen = new ArrayList<>(Files.readAllLines(folder.resolve("OUT.trace")));
    if (recorded.stream().noneMatch(line -> line.contains(" conf "))) {
      seen.removeIf(line -> line.contains(" conf "));
    }
    seen.addAll(List.of("", "outcome: " + outcome, "left behind:"));
    Trees.list(folder).stream()
        .filter(path -> path.matches("(OUT|elsewhere)/.*"))
        .forEach(path -> seen.add("  /" + path));
    assertThat(normalized(String.join("\n", seen))).isEqualTo(String.join("\n", recorded));
  }

  private WriteRequest.Builder baseRequest() throws IOException {
    Trees.write(folder.resolve("in/0"), "first task");
    Trees.write(folder.resolve("in/1"), "other task");
    return WriteRequest.from(folder.resolve("in").toString())
        .inputFormat(TracedRows.class.getName())
        .schema("id INT, p INT")
        .format("csv")
        .protocol(TracingProtocol.class.getName())
        .conf("spark.sql.files.minPartitionNum", "2")
        .conf(TracingProtocol.TRACE_FILE, folder.resolve("OUT.trace").toString());
  }

  /** Each trace has a session of its own, because attempts are numbered through a session. */
  private static String run(WriteRequest request) {
    try (WriteSession session = WriteSession.builder().cores(1).open()) {
      session.write(request);
      return "ok";
    } catch (JobFailedException e) {
      assertThat(e).hasMessageContaining("planned");
      return "failed";
    }
  }

  /** The recording without its title, and without the classes of Spark's exceptions. */
  private static List<String> recorded(String name) throws IOException {
    try (InputStream trace =
        SparkCallsIT.class.getResourceAsStream("/spark-calls/" + name + ".txt")) {
      return new String(trace.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.matches("#.*|  (org|java)\\..*"))
          .toList();
    }
  }

  private String normalized(String trace) {
    return numbered(
        numbered(trace.replace(folder.toString(), ""), RANDOM_UUID, "UUID"), TRACKER, "TRACKER");
  }

  private static String numbered(String text, Pattern random, String label) {
    Map<String, Integer> numbers = new HashMap<>();
    return random
        .matcher(text)
        .replaceAll(
            match -> label + numbers.computeIfAbsent(match.group(), id -> numbers.size() + 1));
  }

  private static Arguments trace(String name, UnaryOperator<WriteRequest.Builder> variation) {
    return Arguments.of(name, variation);
  }
}
