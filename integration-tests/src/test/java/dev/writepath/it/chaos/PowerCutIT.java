package dev.writepath.it.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.it.report.Replays;
import dev.writepath.it.stores.TestStore;
import dev.writepath.lab.Lab;
import dev.writepath.lab.report.Run;
import dev.writepath.lab.report.Storyboard;
import dev.writepath.lab.verdict.Result;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What {@link SparkFaultsIT} does not show of power cuts: no syncing, and the other stores. */
@ExtendWith(QuickProcesses.class)
class PowerCutIT {
  private static final Subject JOURNAL = Subject.of("journal");

  @TempDir Path dir;

  @Test
  void withoutSyncingTheJournalLosesWhatItCommitted() throws IOException {
    try (Lab lab = Lab.in(dir)) {
      Result result = lab.run(unsynced(JOURNAL), "power-cut").get(0);

      assertThat(result.verdict()).isEqualTo(Verdict.UNSAFE);
      assertThat(result.why()).contains("reported success", "8 new rows", "missing");
      Run run = Storyboard.of(result).orElseThrow();
      Replays.verifyOnDisk(run);
      assertThat(run.steps().get(run.wrongAt()).say()).startsWith("The disk lost");
    }
  }

  @Test
  void withoutSyncingATableCannotBeRead() {
    try (Lab lab = Lab.in(dir)) {
      assertThat(sweep(lab, unsynced(Subject.of("table")), "sweep/append/power-cut/committed"))
          .singleElement()
          .matches(
              result ->
                  result.verdict() == Verdict.UNSAFE && result.why().contains("a reader fails"));
    }
  }

  @Test
  void onHdfsNamesLastAndBytesNeedAnHsync() {
    TestStore store = TestStore.hdfs();
    try (Lab lab = Lab.in(store.newFolder(), store.settings())) {
      assertThat(List.of(Subject.of("v1"), JOURNAL, Subject.of("table")))
          .flatMap(subject -> sweep(lab, subject, "sweep/overwrite/power-cut/committed"))
          .extracting(Result::verdict)
          .containsExactly(Verdict.UNSAFE, Verdict.SAFE, Verdict.SAFE);
    }
  }

  private static Subject unsynced(Subject subject) {
    return subject.withConf("writepath.output.sync", "false");
  }

  private static List<Result> sweep(Lab lab, Subject subject, String point) {
    return lab.sweep(subject, point::equals, result -> {});
  }
}
