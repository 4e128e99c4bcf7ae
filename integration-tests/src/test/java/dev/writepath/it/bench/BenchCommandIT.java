package dev.writepath.it.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.writepath.it.chaos.BrokenCommitters.NeverStarts;
import dev.writepath.it.stores.TestStore;
import dev.writepath.it.support.UserJar;
import dev.writepath.it.support.Writepath;
import dev.writepath.it.support.Writepath.Outcome;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code writepath bench}, as a user runs it. */
class BenchCommandIT {
  private static final List<String> SMALL =
      List.of("bench --rows 1000 --tasks 4 --partitions 2 --warmups 0 --repeats 1".split(" "));

  @TempDir Path folder;

  /** Commits, and then does to the first of its files what a subclass says. */
  public abstract static class Tampering extends FileOutputCommitter {
    Tampering(org.apache.hadoop.fs.Path output, TaskAttemptContext task) throws IOException {
      super(output, task);
    }

    abstract void tamper(Path file) throws IOException;

    @Override
    public void commitJob(JobContext job) throws IOException {
      super.commitJob(job);
      try (Stream<Path> files = Files.list(Path.of(getOutputPath().toUri().getPath(), "part=0"))) {
        tamper(files.filter(file -> file.toString().endsWith("parquet")).findAny().orElseThrow());
      }
    }
  }

  public static final class Loses extends Tampering {
    public Loses(org.apache.hadoop.fs.Path output, TaskAttemptContext task) throws IOException {
      super(output, task);
    }

    @Override
    void tamper(Path file) throws IOException {
      Files.delete(file);
    }
  }

  public static final class Duplicates extends Tampering {
    public Duplicates(org.apache.hadoop.fs.Path output, TaskAttemptContext task)
        throws IOException {
      super(output, task);
    }

    @Override
    void tamper(Path file) throws IOException {
      Files.copy(file, file.resolveSibling("twin.parquet"));
    }
  }

  @Test
  void countsCallsSavesAndCompares() throws Exception {
    JsonNode report =
        bench(
                "--protocol v1,table --warmups 1 --latency 5ms --json --save saved.json --conf my.password=hunter22")
            .expectExit(0)
            .json();

    assertThat(new ObjectMapper().readTree(folder.resolve("saved.json").toFile()))
        .isEqualTo(report);
    assertThat(report.toString()).contains("my.password").doesNotContain("hunter22");
    assertThat(report.get("runs")).hasSize(2).allSatisfy(BenchCommandIT::isVerified);
    JsonNode v1 = report.at("/runs/0");
    assertThat(v1.at("/storeCallsByPhase/tasks/create").asInt()).isEqualTo(8);
    assertThat(v1.at("/storeCallsByPhase/taskCommit/rename").asInt()).isEqualTo(4);
    assertThat(v1.at("/storeCallsByPhase/commit/rename").asInt()).isEqualTo(8);
    assertThat(v1.at("/storeCalls/rename").asInt()).isEqualTo(12);
    assertThat(v1.at("/storeCalls").has("open")).as("reading back is not counted").isFalse();
    // Lower bounds, which no load can break: v1 renames one file after another.
    assertThat(v1.at("/seconds/commit").asDouble()).isGreaterThan(8 * 0.005);
    JsonNode table = report.at("/runs/1");
    assertThat(table.at("/storeCalls").has("rename")).isFalse();
    assertThat(table.at("/storeCallsByPhase/commit/swapPointers").asInt()).isEqualTo(1);

    String text =
        bench(
                "--protocol v1 --executors 2 --compare saved.json --with-chaos --scenario overwrite-fails")
            .expectExit(0)
            .out();

    assertThat(text).containsPattern("v1 +2 .* verified +UNSAFE in 1/1");
    assertThat(text.replace('\n', ' '))
        .contains("latencyMillis was 5.0 and is 0.0", "v1 on 2 executors (only now)");
    assertThat(folder.resolve("work")).isEmptyDirectory();
  }

  @Test
  void aProtocolThatFailsOrMisplacesRowsFailsAlone() throws Exception {
    Path jar = UserJar.of(folder, Loses.class, NeverStarts.class);
    String protocols =
        Stream.of(Loses.class, Duplicates.class, NeverStarts.class)
            .map(Class::getName)
            .collect(Collectors.joining(",", "", ",v2"));

    JsonNode runs =
        bench("--json --jars %s --protocol %s".formatted(jar.getFileName(), protocols))
            .expectExit(1)
            .json()
            .get("runs");

    assertThat(runs.findValuesAsText("verified"))
        .containsExactly("false", "false", "false", "true");
    assertThat(runs.at("/0/error/message").asText()).contains("875 rows where 1,000");
    assertThat(runs.at("/1/error/message").asText()).contains("1,125 rows where 1,000");
    assertThat(runs.at("/2/error/condition").asText()).isEqualTo("JOB_SETUP_FAILED");
    assertThat(folder.resolve("work")).isEmptyDirectory();
  }

  @Test
  void racingAppendsAllLand() throws Exception {
    JsonNode runs =
        bench("--protocol journal,table --mode append --writers 4 --tasks 1 --cores 2 --json")
            .expectExit(0)
            .json()
            .get("runs");

    assertThat(runs)
        .hasSize(2)
        .allSatisfy(
            run -> {
              assertThat(run.get("verified").asBoolean()).isTrue();
              assertThat(run.get("rows").asInt())
                  .as("four jobs, and the rows before them")
                  .isEqualTo(5000);
              assertThat(run.at("/jobs/commits").asInt()).isEqualTo(4);
              assertThat(run.get("mode").asText()).isEqualTo("append");
              assertThat(run.get("writers").asInt()).isEqualTo(4);
              assertThat(run.get("slots").asInt()).isEqualTo(2);
              assertThat(run.get("sharesCores").asBoolean()).isTrue();
              assertThat(run.get("commitsPerSecond").asDouble())
                  .isCloseTo(4 / run.at("/jobSeconds/median").asDouble(), withinPercentage(1));
            });
  }

  @Test
  void theUsersOwnInputIsVerifiedToo() throws Exception {
    Files.writeString(folder.resolve("in.csv"), "id;shop\n1;0\n2;0\n3;1\n");
    String flags =
        "bench --input in.csv --rename shop=part --partition-by part --mode overwrite --warmups 0 --repeats 1 --dir work --json";

    JsonNode report =
        new Writepath(folder)
            .run(
                List.of(flags.split(" ")),
                List.of("--jars", UserJar.of(folder, Loses.class)),
                List.of("--protocol", "table," + Loses.class.getName()))
            .expectExit(1)
            .json();

    assertThat(report.at("/workload/rows").asInt()).isEqualTo(3);
    assertThat(report.get("runs").findValuesAsText("verified")).containsExactly("true", "false");
    assertThat(report.at("/runs/1/error/message").asText()).contains("1 rows where 3");
    assertThat(folder.resolve("work")).isEmptyDirectory();
  }

  @ParameterizedTest
  @MethodSource("dev.writepath.it.stores.TestStore#all")
  void runsOnAnyStoreAndLeavesNothingThere(TestStore store) throws Exception {
    String dir = store.newFolder();
    String protocols = dir.startsWith("s3a:") ? "magic,table" : "journal";

    JsonNode report =
        new Writepath(folder)
            .run(SMALL, store.confArguments(), "--protocol", protocols, "--dir", dir, "--json")
            .expectExit(0)
            .json();

    assertThat(report.get("runs")).isNotEmpty().allSatisfy(BenchCommandIT::isVerified);
    assertThat(Folders.list(store.fileSystem(), new org.apache.hadoop.fs.Path(dir))).isEmpty();
  }

  @Test
  void anInterruptEndsAWriteThatIsHeldUpAndRemovesTheFolder() throws Exception {
    Writepath.Running running =
        new Writepath(folder)
            .start(
                SMALL,
                "--protocol",
                "v1",
                "--tasks",
                "1000",
                "--latency",
                "200ms",
                "--dir",
                "work",
                "--json");
    await().atMost(Writepath.PATIENCE).ignoreExceptions().until(this::aTaskHasBegun);
    running.process().destroy();

    assertThat(running.await().expectExit(130).condition()).isEqualTo("INTERRUPTED");
    assertThat(folder.resolve("work")).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--repeats 0 | --repeats cannot be 0",
        "--latency soon | --latency cannot be 'soon'",
        "--input in.csv | describe generated rows",
        "--compare none.json | there is no such file",
        "--save none/saved.json | Cannot save",
        "--protocol v1,jornal | jornal"
      })
  void aMistakeIsRefusedBeforeAnythingIsMeasured(String flags, String message) throws Exception {
    JsonNode answer = bench(flags + " --json").expectExit(2).json();

    assertThat(answer.get("runs")).isEmpty();
    assertThat(answer.at("/error/message").asText()).contains(message);
  }

  private Outcome bench(String flags) throws Exception {
    return new Writepath(folder).run(SMALL, "--dir", "work", List.of(flags.split(" ")));
  }

  private boolean aTaskHasBegun() throws IOException {
    try (Stream<Path> paths = Files.walk(folder.resolve("work"))) {
      return paths.anyMatch(path -> path.getFileName().toString().startsWith("attempt_"));
    }
  }

  private static void isVerified(JsonNode run) {
    assertThat(run.get("verified").asBoolean()).isTrue();
    assertThat(run.get("rows").asInt()).isEqualTo(1000);
    assertThat(run.get("files").asInt()).isEqualTo(8);
    assertThat(run.at("/storeCalls/create").asInt()).isGreaterThanOrEqualTo(8);
    assertThat(run.at("/peakMemoryBytes/executors").asLong()).isGreaterThan(10_000_000);
  }
}
