package dev.writepath.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writepath.event.Step;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Gate;
import dev.writepath.it.support.Trees;
import dev.writepath.it.support.Writepath;
import dev.writepath.it.support.Writepath.Outcome;
import dev.writepath.it.support.Writepath.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables through the command line, read back by Iceberg's own catalog and DuckDB. */
class TableCommandsIT {
  private static final List<String> LAKE = List.of("--warehouse", "lake", "--json");
  private static final List<String> APPEND = List.of("--mode", "append", "--schema", "id INT");

  @TempDir Path folder;

  @Test
  void sixProcessesThatAppendAtOnceAllLandOnce() throws Exception {
    List<Running> writers = new ArrayList<>();
    List<Gate> gates = new ArrayList<>();
    for (int id = 0; id < 6; id++) {
      Gate gate = new Gate(folder);
      gates.add(gate);
      writers.add(
          start("write", input(id), "table:db.t", APPEND, gate.before(Step.COMMIT_JOB, -1)));
    }
    for (Gate gate : gates) {
      gate.awaitArrival();
    }
    for (Gate gate : gates) {
      gate.open();
    }

    for (Running writer : writers) {
      Outcome outcome = writer.await().expectExit(0);
      assertThat(outcome.json().get("protocol").asText()).isEqualTo("table");
      assertThat(outcome.err()).doesNotContain("journal");
    }
    assertThat(ids("db.t")).containsExactly("0", "1", "2", "3", "4", "5");
  }

  @Test
  void aKilledTransactionChangesBothTablesOrNeither() throws Exception {
    Trees.write(
        folder.resolve("script"),
        """
        # The second write reads the first.
        write %s table:db.a --mode append --schema 'id INT'
        table:db.a table:db.b --mode overwrite
        """
            .formatted(input(7)));
    JsonNode result = start("transaction", "script").await().expectExit(0).json();
    assertThat(result.get("rows").asInt()).isEqualTo(2);

    Gate before = new Gate(folder);
    kill(start("transaction", "script", before.before(Step.SWAP_POINTERS, -1)), before);
    assertThat(ids("db.a")).containsExactly("7");
    assertThat(ids("db.b")).containsExactly("7");

    Gate after = new Gate(folder);
    kill(start("transaction", "script", after.after(Step.SWAP_POINTERS, -1)), after);
    assertThat(ids("db.a")).containsExactly("7", "7");
    assertThat(ids("db.b")).containsExactly("7", "7");
  }

  @Test
  void aStreamWritesEachFileOnceThroughKillsAndOtherWriters() throws Exception {
    List<String> stream =
        List.of(
            "stream",
            "in",
            "table:db.t",
            "--checkpoint",
            "state",
            "--available-now",
            "--schema",
            "id INT",
            "--input-option",
            "maxFilesPerTrigger=1",
            "--input-option",
            "header=true");
    List<String> files = List.of("id\n1\n", "id\n", "id\n2\n");
    for (int i = 0; i < files.size(); i++) {
      Path file = Trees.write(folder.resolve("in/" + i + ".csv"), files.get(i));
      Files.setLastModifiedTime(file, FileTime.fromMillis(1000L * (i + 1)));
    }

    Gate after = new Gate(folder);
    kill(start(stream, after.after(Step.SWAP_POINTERS, -1)), after);
    assertThat(ids("db.t")).containsExactly("1");
    start("write", input(9), "table:db.t", APPEND).await().expectExit(0);
    Gate before = new Gate(folder);
    kill(start(stream, before.before(Step.SWAP_POINTERS, -1)), before);

    assertThat(start(stream).await().expectExit(0).json().get("batches").asInt()).isEqualTo(2);
    assertThat(start(stream).await().expectExit(0).json().get("batches").asInt()).isZero();
    assertThat(ids("db.t")).containsExactly("1", "2", "9");
    assertThat(
            start("history", "table:db.t")
                .await()
                .json()
                .findValuesAsText("writepath.stream.batch-id"))
        .containsExactly("0", "1", "2");
  }

  @Test
  void recoveryRemovesOrphansAndSparesEverySnapshot() throws Exception {
    start("write", input(1), "table:db.t", APPEND).await().expectExit(0);
    Gate gate = new Gate(folder);
    kill(start("write", input(2), "table:db.t", APPEND, gate.before(Step.SWAP_POINTERS, -1)), gate);
    start("write", input(3), "table:db.t", APPEND, "--mode", "overwrite").await().expectExit(0);
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("lake"));
    Writepath writepath = new Writepath(folder);
    List<String> recover =
        List.of(
            "recover", "table:db.t", "--json", "--warehouse", "file://" + folder.resolve("link"));

    JsonNode listed = writepath.run(recover).expectExit(0).json();
    assertThat(listed.findValuesAsText("action")).containsOnly("kept");
    assertThat(listed.findValuesAsText("kind"))
        .containsOnlyOnce("orphan-data-file")
        .contains("orphan-metadata-file");
    JsonNode removed = writepath.run(recover, "--older-than", "0s").expectExit(0).json();
    assertThat(removed.findValuesAsText("action")).containsOnly("removed");
    assertThat(removed.findValuesAsText("path")).isEqualTo(listed.findValuesAsText("path"));

    assertThat(DuckDb.select("id", folder.resolve("lake/db/t/data"))).containsExactly("1", "3");
    assertThat(ids("db.t")).containsExactly("3");
    JsonNode snapshots =
        start("history", "table:db.t").await().expectExit(0).json().get("snapshots");
    assertThat(snapshots.findValuesAsText("operation")).containsExactly("append", "overwrite");
    String first = snapshots.at("/0/id").asText();
    assertThat(writepath.run("cat", "table:db.t", "--warehouse", "lake", "--snapshot", first).out())
        .isEqualTo("{\"id\":1}\n");
  }

  private String input(int id) throws IOException {
    return Trees.write(folder.resolve(id + ".json"), "{\"id\":" + id + "}\n")
        .getFileName()
        .toString();
  }

  private Running start(Object... arguments) throws IOException {
    return new Writepath(folder)
        .start(Stream.concat(Stream.of(arguments), Stream.of(LAKE)).toArray());
  }

  private static void kill(Running doomed, Gate gate) throws Exception {
    gate.awaitArrival();
    List<ProcessHandle> executors = doomed.process().descendants().toList();
    doomed.process().destroyForcibly();
    executors.forEach(ProcessHandle::destroyForcibly);
    doomed.await();
  }

  private List<String> ids(String table) throws Exception {
    Path lake = folder.resolve("lake");
    StringJoiner files = new StringJoiner("','", "['", "']");
    try (JdbcCatalog catalog = new JdbcCatalog()) {
      catalog.setConf(new Configuration());
      catalog.initialize(
          "writepath",
          Map.of("uri", "jdbc:sqlite:" + lake.resolve("catalog.db"), "warehouse", lake.toString()));
      try (CloseableIterable<FileScanTask> tasks =
          catalog.loadTable(TableIdentifier.parse(table)).newScan().planFiles()) {
        tasks.forEach(task -> files.add(task.file().location().replaceFirst("^file:/+", "/")));
      }
    }
    return DuckDb.query("SELECT id FROM read_parquet(%s) ORDER BY id".formatted(files));
  }
}
