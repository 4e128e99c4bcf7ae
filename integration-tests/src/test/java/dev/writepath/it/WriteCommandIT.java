package dev.writepath.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Trees;
import dev.writepath.it.support.UserJar;
import dev.writepath.it.support.Writepath;
import dev.writepath.it.support.Writepath.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line's contract: what it prints, and how it exits. */
class WriteCommandIT {
  private static final List<String> SCHEMA = List.of("--schema", "id INT, region STRING");

  @TempDir Path folder;
  private Writepath writepath;

  @BeforeEach
  void writeInput() throws IOException {
    Trees.write(folder.resolve("in/a.csv"), "id,region\n1,north\n2,süd\n");
    Trees.write(folder.resolve("in/b.csv"), "3,north\n");
    writepath = new Writepath(folder);
  }

  @Test
  void printsOneLineAndNothingElse() throws Exception {
    Outcome outcome = writepath.run("write", "in", "out", SCHEMA).expectExit(0);

    assertThat(outcome.out().lines())
        .singleElement()
        .asString()
        .contains("3 rows", "with protocol journal");
    assertThat(outcome.err()).isEmpty();
    assertThat(DuckDb.select("*", folder.resolve("out")))
        .containsExactly("1|north", "2|süd", "3|north");
  }

  @Test
  void jsonDescribesAPartitionedWriteByTwoExecutorsInAnyLocale() throws Exception {
    JsonNode result =
        writepath
            .with("LC_ALL", "C")
            .run(
                "write",
                "in/*.csv",
                "out",
                SCHEMA,
                "--partition-by",
                "region",
                "--executors",
                2,
                "--json")
            .expectExit(0)
            .json();

    List<Path> files = Trees.visibleFiles(folder.resolve("out"));
    assertThat(result.get("status").asText()).isEqualTo("committed");
    assertThat(result.get("rows").asLong()).isEqualTo(3);
    assertThat(result.get("files").asInt()).isEqualTo(files.size());
    assertThat(result.get("bytes").asLong())
        .isEqualTo(files.stream().mapToLong(file -> file.toFile().length()).sum());
    assertThat(result.get("attempts").asInt()).isEqualTo(result.get("tasks").asInt()).isPositive();
    assertThat(result.get("executors").findValuesAsText("pid")).hasSize(2).doesNotHaveDuplicates();
    assertThat(result.get("seconds").fieldNames())
        .toIterable()
        .containsExactly("startup", "tasks", "commit", "total");
    assertThat(DuckDb.select("id, region", folder.resolve("out")))
        .containsExactly("1|north", "2|süd", "3|north");
  }

  @Test
  void aMalformedRowIsLocatedAndTheCorrectedCommandWorks() throws Exception {
    Trees.write(folder.resolve("in/b.csv"), "3,north\nfour,east\n");

    Outcome failed = writepath.run("write", "in", "out", SCHEMA, "--json").expectExit(1);

    assertThat(failed.condition()).isEqualTo("MALFORMED_RECORD_IN_PARSING");
    assertThat(failed.err())
        .contains("b.csv", "line 2", "id", "Nothing was published")
        .doesNotContain("\tat ");
    assertThat(folder.resolve("out")).doesNotExist();

    Trees.write(folder.resolve("in/b.csv"), "3,north\n4,east\n");
    writepath.run("write", "in", "out", SCHEMA).expectExit(0);
  }

  @Test
  void aRefusalExitsWithTwoAndShowsItsTraceOnlyWhenAsked() throws Exception {
    Outcome refused =
        writepath.run("write", "in/a.csv", "in/b.csv", SCHEMA, "--mode", "overwrite", "--verbose");

    assertThat(refused.expectExit(2).err()).contains("is a file", "Nothing was changed", "\tat ");
    assertThat(folder.resolve("in/b.csv")).hasContent("3,north");
  }

  @Test
  void refusesToOverwriteTheWorkingAndHomeFolders() throws Exception {
    Path work = Files.createDirectories(folder.resolve("work/deep"));
    Path home = Trees.write(folder.resolve("home/keep"), "").getParent();
    Writepath elsewhere = new Writepath(work).with("HOME", home);

    for (Object output : List.of("..", home)) {
      Outcome refused =
          elsewhere.run(
              "write", folder.resolve("in"), output, SCHEMA, "--mode", "overwrite", "--json");
      assertThat(refused.expectExit(2).condition()).isEqualTo("UNSUPPORTED_OVERWRITE");
    }
    assertThat(home.resolve("keep")).exists();
  }

  @Test
  void aMistypedFlagStillGivesOneJsonObject() throws Exception {
    Outcome refused =
        writepath.run("write", "in", "out", "--json", "--partition", "region").expectExit(2);

    assertThat(refused.json().get("status").asText()).isEqualTo("failed");
    assertThat(refused.json().at("/error/message").asText()).contains("--partition-by");
  }

  @Test
  void anExecutorThatCannotStartIsAnError() throws Exception {
    Outcome failed =
        writepath.run(
            "write",
            "in",
            "out",
            SCHEMA,
            "--json",
            "--conf",
            "spark.executor.extraJavaOptions=-Xss1");

    assertThat(failed.expectExit(1).condition()).isEqualTo("EXECUTOR_START_FAILED");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aUsersCommitterRunsOnBothSidesAndCannotSpoilTheJson() throws Exception {
    String name = ChattyCommitter.class.getName();

    Outcome outcome =
        writepath.run(
            "write",
            "in",
            "out",
            SCHEMA,
            "--json",
            "--protocol",
            name,
            "--jars",
            UserJar.of(folder, ChattyCommitter.class));

    assertThat(outcome.expectExit(0).json().get("committer").asText()).isEqualTo(name);
    assertThat(outcome.err()).contains("chatty commitTask", "chatty commitJob");
  }

  @Test
  void aLoggingRecipeForSparkWorksOnDriverAndExecutor() throws Exception {
    Trees.write(
        folder.resolve("conf/log4j2.properties"),
        Files.readString(Writepath.CHECKOUT.resolve("conf/log4j2.properties"))
            .replace("#logger.sql", "logger.sql"));

    Outcome outcome =
        writepath
            .with("WRITEPATH_CONF_DIR", folder.resolve("conf"))
            .run("write", "in/a.csv", "out", SCHEMA, "--defaults", "spark");

    assertThat(outcome.expectExit(0).err().lines())
        .filteredOn(line -> line.contains("Using output committer class"))
        .hasSize(2);
  }

  @Test
  void aRecipeForLog4j1WorksAloneAndABrokenFileIsNamedOnce() throws Exception {
    Trees.write(
        folder.resolve("conf/log4j.properties"),
        """
        log4j.logger.org.apache.spark.scheduler.OutputCommitCoordinator=ALL
        log4j.logger.org.apache.spark.mapred.SparkHadoopMapRedUtil=ALL
        """);
    Trees.write(folder.resolve("conf/log4j2.properties"), "logger.nameless.level = all");

    Outcome outcome =
        writepath
            .with("WRITEPATH_CONF_DIR", folder.resolve("conf"))
            .run("write", "in/a.csv", "out", "--protocol", "v1", SCHEMA);

    assertThat(outcome.expectExit(0).err())
        .containsOnlyOnce(folder.resolve("conf/log4j2.properties") + " is broken")
        .contains(
            "OutputCommitCoordinator: Commit allowed for stage=0.0, partition=0, task attempt 0")
        .contains("SparkHadoopMapRedUtil: attempt_");
  }

  @Test
  void theDemoShowsEachCallWithItsProcess() throws Exception {
    Outcome demo =
        writepath.with("WRITEPATH_OPTS", "-Djava.io.tmpdir=" + folder).run("demo").expectExit(0);

    assertThat(demo.out())
        .containsSubsequence(
            "setupJob", "setupTask", "newTaskTempFile", "commitTask", "onTaskCommit", "commitJob")
        .contains("driver", "executor 1", "executor 2");
  }

  /** Prints to standard output, as a committer under development might. */
  @SuppressWarnings("SystemOut")
  public static final class ChattyCommitter extends FileOutputCommitter {
    public ChattyCommitter(org.apache.hadoop.fs.Path output, TaskAttemptContext task)
        throws IOException {
      super(output, task);
    }

    @Override
    public void commitTask(TaskAttemptContext task) throws IOException {
      System.out.println("chatty commitTask");
      super.commitTask(task);
    }

    @Override
    public void commitJob(JobContext job) throws IOException {
      System.out.println("chatty commitJob");
      super.commitJob(job);
    }
  }
}
