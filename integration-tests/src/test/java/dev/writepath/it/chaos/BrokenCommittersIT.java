package dev.writepath.it.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.WriteException;
import dev.writepath.lab.Lab;
import dev.writepath.lab.verdict.Result;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The lab as a committer's author calls it. */
@ExtendWith(QuickProcesses.class)
class BrokenCommittersIT {
  @TempDir Path dir;

  @Test
  void anAbortThatHarmsTheSuccessorIsCaught() {
    List<Result> results =
        run(
            Subject.of(BrokenCommitters.GreedyAbort.class),
            "no-fault",
            "speculative-twin",
            "frozen-executor");
    assertThat(results)
        .extracting(Result::verdict)
        .containsExactly(Verdict.SAFE, Verdict.UNSAFE, Verdict.UNSAFE);
    assertThat(results.get(2).why()).contains("4 new rows (ids 4, 5, 6, 7) are missing");
  }

  @Test
  void twinsThatBothPublishAreCaughtAndARefusedWorkloadIsNotApplicable() {
    Subject subject =
        Subject.of(BrokenCommitters.NamesByAttempt.class)
            .withConf("spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version", "2")
            .withConf("spark.hadoop.outputCommitCoordination.enabled", "false");
    List<Result> results = run(subject, "no-fault", "speculative-twin", "dynamic-rename-fails");
    assertThat(results)
        .extracting(Result::verdict)
        .containsExactly(Verdict.SAFE, Verdict.UNSAFE, Verdict.NOT_APPLICABLE);
    assertThat(results.get(1).why()).contains("4 new rows (ids 4, 5, 6, 7) are duplicated");
  }

  @Test
  void aCommitterThatCannotWriteFailsTheRunWhateverTheScenario() {
    Subject subject = Subject.of(BrokenCommitters.NeverStarts.class);

    for (String scenario : List.of("no-fault", "dynamic-driver-dies")) {
      assertThatThrownBy(() -> run(subject, scenario))
          .isInstanceOf(WriteException.class)
          .hasMessageContainingAll("even with no fault", "not today");
    }
  }

  private List<Result> run(Subject subject, String... ids) {
    try (Lab lab = Lab.in(dir)) {
      return lab.run(subject, ids);
    }
  }
}
