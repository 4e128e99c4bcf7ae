package dev.writepath.it.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.it.report.Replays;
import dev.writepath.lab.Lab;
import dev.writepath.lab.report.Run;
import dev.writepath.lab.report.Storyboard;
import dev.writepath.lab.verdict.Isolation;
import dev.writepath.lab.verdict.Result;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A table is safe under every fault, needs no recovery, and never shows a part of a write. */
@ExtendWith(QuickProcesses.class)
class TableFaultsIT {
  private static final Subject TABLE = Subject.of("table");

  @TempDir Path dir;

  @Test
  void inEveryScenario() throws IOException {
    try (Lab lab = Lab.in(dir)) {
      List<Result> results = lab.run(TABLE);

      assertThat(results).hasSameSizeAs(Lab.scenarios()).allMatch(TableFaultsIT::isSafe);
      assertThat(results)
          .filteredOn(result -> result.scenario().endsWith("/differs"))
          .hasSize(2)
          .allMatch(result -> result.why().contains("reported success"));
      assertThat(results)
          .anyMatch(result -> result.why().contains("killed just before the swapPointers"))
          .anyMatch(result -> result.why().contains("killed just after the swapPointers"))
          .anyMatch(result -> result.why().contains("IOException just before the swapPointers"))
          .anyMatch(result -> result.why().contains("IOException just after the swapPointers"));
      for (Result result : results) {
        Run run = Storyboard.of(result).orElseThrow();
        Replays.verifyOnDisk(run);
        assertThat(run.steps())
            .filteredOn(step -> step.reader() != null)
            .allMatch(step -> step.name().equals("swapPointers") && step.reader().rows() != null);
      }
    }
  }

  @Test
  void atEveryPointOfTheSweep() {
    try (Lab lab = Lab.in(dir)) {
      List<Result> results =
          lab.sweep(
              TABLE,
              id -> id.matches("sweep/(append|.*overwrite|.*/driver-dies)/.*"),
              result -> {});

      assertThat(results).allMatch(TableFaultsIT::isSafe);
      assertThat(results)
          .as("four faults of the database commit in three modes, and a crash in two more")
          .filteredOn(result -> result.why().contains("swapPointers"))
          .hasSize(14);
    }
  }

  @Test
  void underSeeds() {
    try (Lab lab = Lab.in(dir)) {
      List<Result> results =
          lab.seeds(TABLE, LongStream.rangeClosed(1, 60).boxed().toList(), result -> {});

      assertThat(results)
          .filteredOn(result -> result.verdict() != Verdict.NOT_APPLICABLE)
          .hasSizeGreaterThan(40)
          .allMatch(TableFaultsIT::isSafe)
          .anyMatch(result -> result.why().contains("Meanwhile"));
    }
  }

  private static boolean isSafe(Result result) {
    return result.verdict() == Verdict.SAFE && result.isolation() == Isolation.ATOMIC;
  }
}
