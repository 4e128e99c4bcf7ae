package dev.writepath.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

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
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Signals sent to the real processes of a job that is held at a known step. */
class KilledProcessesIT {
  private static final List<String> ALL_ROWS = List.of("0", "1", "2", "3");

  @TempDir Path folder;
  private Gate gate;
  private Writepath writepath;

  @BeforeEach
  void writeInput() throws IOException {
    for (String id : ALL_ROWS) {
      Trees.write(folder.resolve("in/" + id + ".csv"), id + "\n");
    }
    gate = new Gate(folder);
    writepath = new Writepath(folder);
  }

  @Test
  void everyRowIsWrittenOnceAfterAnExecutorIsKilled() throws Exception {
    Running job = startHeldBefore(Step.COMMIT_TASK, 2);
    gate.awaitArrival().destroyForcibly();

    JsonNode result = job.await().expectExit(0).json();

    assertThat(result.get("attempts").asInt()).isGreaterThan(4);
    assertThat(DuckDb.select("id", folder.resolve("out"))).isEqualTo(ALL_ROWS);
    assertThat(folder.resolve("out/_temporary")).doesNotExist();
  }

  @Test
  void executorsDoNotOutliveAKilledDriver() throws Exception {
    Running job = startHeldBefore(Step.COMMIT_TASK, 2);
    gate.awaitArrival();
    List<ProcessHandle> executors = job.process().descendants().toList();

    job.process().destroyForcibly();

    assertThat(executors).hasSize(2);
    await()
        .atMost(Duration.ofSeconds(10))
        .until(() -> executors.stream().noneMatch(KilledProcessesIT::runs));
    job.await();
  }

  @Test
  void anInterruptAbortsTheJobAndLeavesNothing() throws Exception {
    Running job = startHeldBefore(Step.COMMIT_TASK, 2);
    gate.awaitArrival();
    List<ProcessHandle> executors = job.process().descendants().toList();

    // SIGTERM takes the path of SIGINT, which a build started in the background would ignore.
    job.process().toHandle().destroy();

    Outcome outcome = job.await().expectExit(130);
    assertThat(outcome.condition()).isEqualTo("INTERRUPTED");
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(executors).noneMatch(KilledProcessesIT::runs);
  }

  @Test
  void anInterruptDuringTheJobCommitLetsItFinish() throws Exception {
    Running job = startHeldBefore(Step.COMMIT_JOB, -1);
    gate.awaitArrival().destroy();
    await()
        .atMost(Writepath.PATIENCE)
        .until(() -> Files.readString(job.err()).contains("Interrupted"));

    gate.open();

    assertThat(job.await().expectExit(0).json().get("status").asText()).isEqualTo("committed");
    assertThat(DuckDb.select("id", folder.resolve("out"))).isEqualTo(ALL_ROWS);
  }

  @Test
  void aCommitThatHangsEndsAsUnknown() throws Exception {
    writepath.with("WRITEPATH_OPTS", "-Dwritepath.stopSeconds=1");
    Running job = startHeldBefore(Step.COMMIT_JOB, -1);
    gate.awaitArrival().destroy();

    JsonNode result = job.await().expectExit(3).json();

    assertThat(result.get("status").asText()).isEqualTo("unknown");
    assertThat(result.at("/error/message").asText()).contains("commit had begun", "recover");
  }

  private Running startHeldBefore(Step step, int partition) throws IOException {
    return writepath.start(
        "write",
        "in",
        "out",
        "--schema",
        "id INT",
        "--executors",
        2,
        "--json",
        "--conf",
        "spark.sql.files.minPartitionNum=4",
        gate.before(step, partition));
  }

  /** An orphan that has exited stays a zombie until something reaps it, and has no command. */
  private static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }
}
