package dev.writepath.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writepath.event.Step;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Gate;
import dev.writepath.it.support.Trees;
import dev.writepath.it.support.Writepath;
import dev.writepath.it.support.Writepath.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamCommandIT {
  private static final List<String> STREAM =
      List.of(
          "stream",
          "in",
          "out",
          "--checkpoint",
          "state",
          "--json",
          "--schema",
          "id INT, p STRING",
          "--partition-by",
          "p",
          "--input-option",
          "maxFilesPerTrigger=1",
          "--input-option",
          "header=true");

  @TempDir Path folder;

  @Test
  void theLogIsTheOneThatSparkWrote() throws Exception {
    List<String> batches = List.of("1,a\n2,b c\n", "", "3,a\n", "4,x/y\n");
    for (int i = 0; i < batches.size(); i++) {
      arrive(i, batches.get(i));
    }

    String interval = "spark.sql.streaming.fileSink.log.compactInterval=3";
    new Writepath(folder)
        .run(STREAM, "--available-now", "--format", "csv", "--conf", interval)
        .expectExit(0);

    Path recorded = Path.of(getClass().getResource("/spark-calls/streaming-manifest.txt").toURI());
    assertThat(trace().strip()).isEqualTo(Files.readString(recorded).split("\n", 2)[1].strip());
  }

  @Test
  void everyRowIsWrittenOnceAfterKills() throws Exception {
    Writepath writepath = new Writepath(folder);
    arrive(0, "0,a\n");
    arrive(1, "1,a\n2,b\n");
    for (Step step : List.of(Step.COMMIT_TASK, Step.COMMIT_JOB)) {
      Gate gate = new Gate(folder);
      Running doomed = writepath.start(STREAM, gate.before(step, step == Step.COMMIT_JOB ? -1 : 0));
      gate.awaitArrival();
      List<ProcessHandle> executors = doomed.process().descendants().toList();
      doomed.process().destroyForcibly();
      executors.forEach(ProcessHandle::destroyForcibly);
      doomed.await();
    }
    assertThat(DuckDb.select("id", folder.resolve("out"))).containsExactly("0", "0");

    Running stream = writepath.start(STREAM);
    awaitBatch(1);
    assertThat(writepath.run(STREAM).expectExit(2).condition()).isEqualTo("CONCURRENT_QUERY");
    Files.move(
        Trees.write(folder.resolve("late.csv"), "id,p\n3,c\n"), folder.resolve("in/late.csv"));
    awaitBatch(2);
    stream.process().toHandle().destroy();

    JsonNode totals = stream.await().expectExit(130).json();
    assertThat(totals.get("status").asText()).isEqualTo("committed");
    assertThat(totals.get("rows").asInt()).isEqualTo(4);
    assertThat(totals.get("batches").asInt()).isEqualTo(3);
    assertThat(DuckDb.select("id", folder.resolve("out"))).containsExactly("0", "1", "2", "3");
  }

  private void arrive(int order, String rows) throws IOException {
    Path file = Trees.write(folder.resolve("in/" + order + ".csv"), "id,p\n" + rows);
    Files.setLastModifiedTime(file, FileTime.fromMillis(1000L * (order + 1)));
  }

  private void awaitBatch(int id) {
    Path entry = folder.resolve("out/_spark_metadata/" + id);
    await().atMost(Writepath.PATIENCE).until(() -> Files.exists(entry));
  }

  /** The output in the notation of the recording. */
  private String trace() throws IOException {
    Path out = folder.resolve("out");
    StringBuilder trace = new StringBuilder();
    for (String name : Trees.list(out.resolve("_spark_metadata"))) {
      String text = Files.readString(out.resolve("_spark_metadata/" + name));
      trace.append("## /OUT/_spark_metadata/%s\n%s<end of file>\n".formatted(name, text));
    }
    trace.append("\noutcome: ok\nleft behind:\n  /OUT/\n");
    Trees.list(out).stream()
        .filter(path -> !path.endsWith(".crc"))
        .forEach(path -> trace.append("  /OUT/").append(path).append('\n'));
    Map<String, String> uuids = new HashMap<>();
    return Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
        .matcher(trace.toString().replace(out.toRealPath().toString(), "/OUT"))
        .replaceAll(
            uuid -> uuids.computeIfAbsent(uuid.group(), first -> "UUID" + (uuids.size() + 1)))
        .replaceAll("\"modificationTime\":\\d+", "\"modificationTime\":MILLIS");
  }
}
