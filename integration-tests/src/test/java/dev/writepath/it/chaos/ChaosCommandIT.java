package dev.writepath.it.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writepath.it.report.RefusingCommitter;
import dev.writepath.it.support.UserJar;
import dev.writepath.it.support.Writepath;
import dev.writepath.lab.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChaosCommandIT {
  @TempDir Path work;
  @TempDir Path dir;

  @Test
  void aCommitterFromAJarIsCaughtAndItsReplayRepeats() throws Exception {
    Path jar = UserJar.of(work, BrokenCommitters.class);
    Files.writeString(dir.resolve("mine"), "untouched");
    JsonNode results =
        chaos(
                "--jars",
                jar,
                "--protocol",
                BrokenCommitters.Direct.class.getName(),
                "--scenario",
                "no-fault,job-fails",
                "--json")
            .expectExit(1)
            .json()
            .get("results");
    assertThat(results.findValuesAsText("verdict")).containsExactly("safe", "unsafe");
    assertThat(results.findValuesAsText("isolation")).containsOnly("partial");
    assertThat(results.at("/1/why").asText()).contains("showing though their job failed");
    assertThat(dir.toFile().list()).containsExactly("mine");

    List<String> replay = List.of(results.at("/1/replay").asText().replace("'", "").split(" "));
    JsonNode again = chaos(replay.subList(2, replay.size()), "--json").expectExit(1).json();
    assertThat(again.at("/results/0")).isEqualTo(results.get(1));
  }

  @Test
  void theMatrixIsFollowedByTheReasonForEachUnsafeCell() throws Exception {
    String out =
        chaos("--protocol", "v1,v2", "--scenario", "no-fault,job-fails", "--keep")
            .expectExit(1)
            .out();
    assertThat(out)
        .startsWith(
            """
            scenario   v1              v2
            no-fault   safe (partial)  safe (partial)
            job-fails  safe (atomic)   UNSAFE (partial)

            In brackets: whether a reader could see a part of a write while it ran (partial), or not (atomic).

            job-fails, v2: unsafe
            """)
        .endsWith("Replay: writepath chaos --protocol v2 --scenario job-fails\n");
    assertThat(dir).isDirectoryRecursivelyContaining("glob:**/2-v2/job-fails/out/p=0/part-*.csv");
  }

  @Test
  void aCommitterWhoseCommitAlwaysThrowsFailsTheCommand() throws Exception {
    Path jar = UserJar.of(work, RefusingCommitter.class);

    Writepath.Outcome outcome =
        chaos(
                "--jars",
                jar,
                "--protocol",
                RefusingCommitter.class.getName(),
                "--scenario",
                "job-fails",
                "--json")
            .expectExit(1);

    assertThat(outcome.condition()).isEqualTo("JOB_COMMIT_FAILED");
    assertThat(outcome.json().get("results")).isEmpty();
    assertThat(outcome.json().at("/error/message").asText())
        .contains("even with no fault", "onerror=alert");
  }

  @Test
  void theScenariosAreListed() throws Exception {
    assertThat(chaos("--list", "--json").expectExit(0).json().findValuesAsText("id"))
        .isEqualTo(Lab.scenarios());
    assertThat(chaos("--list").expectExit(0).out())
        .containsPattern("(?m)^power-cut +The power fails");
  }

  @Test
  void pointsOfTheSweepAndSeedsAreChosenById() throws Exception {
    String point = "sweep/append/driver-dies/1";
    JsonNode results =
        chaos(
                "--protocol",
                "journal",
                "--sweep",
                "--scenario",
                point,
                "--seed",
                "4..5",
                "--seeds",
                1,
                "--json")
            .expectExit(0)
            .json();
    assertThat(results.findValuesAsText("scenario"))
        .containsExactly(point, "seed/4", "seed/5", "seed/1");
  }

  @ParameterizedTest
  @CsvSource({
    "--scenario, nonesuch, INVALID_ARGUMENT",
    "--seed, 5..1, INVALID_ARGUMENT",
    "--protocol, v3, CANNOT_LOAD_CLASS",
    "--jars, missing.jar, PATH_NOT_FOUND"
  })
  void aBadArgumentIsRefused(String flag, String value, String condition) throws Exception {
    assertThat(chaos(flag, value, "--json").expectExit(2).condition()).isEqualTo(condition);
    assertThat(dir).isEmptyDirectory();
  }

  /** Both have two processes at some time: a frozen executor and its successor, or a driver. */
  @ParameterizedTest
  @ValueSource(strings = {"late-writer,zombie-commit", "no-fault,dynamic-driver-dies"})
  void anInterruptLeavesNoProcessAndNoFile(String scenarios) throws Exception {
    Writepath.Running running =
        new Writepath(work)
            .start("chaos", "--dir", dir, "--protocol", "v1", "--scenario", scenarios);
    List<ProcessHandle> started =
        await()
            .atMost(Writepath.PATIENCE)
            .until(
                () -> running.process().descendants().filter(ChaosCommandIT::isLabProcess).toList(),
                processes -> processes.size() == 2);
    running.process().destroy();
    running.await().expectExit(130);
    assertThat(started).noneMatch(ProcessHandle::isAlive);
    assertThat(dir).isEmptyDirectory();
  }

  private static boolean isLabProcess(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains("writepath-executor-");
  }

  private Writepath.Outcome chaos(Object... arguments) throws IOException, InterruptedException {
    List<Object> all = new ArrayList<>(List.of("chaos", "--dir", dir));
    all.addAll(List.of(arguments));
    return new Writepath(work).run(all.toArray());
  }
}
