package dev.writepath.lab.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.lab.Lab;
import dev.writepath.lab.report.ChaosReport;
import dev.writepath.lab.report.Storyboard;
import dev.writepath.lab.verdict.Isolation;
import dev.writepath.lab.verdict.Result;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Verdict;
import dev.writepath.lab.verdict.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepTest {
  @TempDir Path dir;

  @Test
  void aSwallowedRenameIsCaught() {
    String points = "sweep/append/throws-before/.*";
    assertThat(sweep(Subject.of(RenamingProtocol.Swallowing.class), points))
        .filteredOn(result -> result.why().contains("commitJob of the driver: rename"))
        .hasSize(4)
        .allSatisfy(
            result -> {
              assertThat(result.verdict()).isEqualTo(Verdict.UNSAFE);
              assertThat(result.why()).contains("reported success", "2 new rows", "missing");
            });
  }

  @Test
  void publishingByListingIsCaught() {
    String points = "sweep/append/task-dies/.*";
    assertThat(sweep(Subject.of(RenamingProtocol.class), points))
        .isNotEmpty()
        .allMatch(result -> result.verdict() == Verdict.SAFE);
    assertThat(sweep(Subject.of(RenamingProtocol.Listing.class), points))
        .anyMatch(
            result -> result.verdict() == Verdict.UNSAFE && result.why().contains("duplicated"));
  }

  @Test
  void callsFromAPoolComeInOneOrder() {
    assertThat(sweep(Subject.of(RenamingProtocol.Pooled.class), "sweep/append/driver-dies/.*"))
        .map(Result::why)
        .filteredOn(why -> why.contains(": rename"))
        .map(why -> why.replaceAll(".* to out/(p=./.).*", "$1"))
        .containsExactly("p=0/0", "p=0/1", "p=1/0", "p=1/1");
  }

  @Test
  void aPointReplaysAloneAndLeavesNothing() {
    List<Result> heard = new ArrayList<>();
    List<Result> some =
        sweep(dir, Subject.of("v1"), "sweep/overwrite/driver-dies/\\d?7", heard::add);
    assertThat(heard).isEqualTo(some);

    Result last = some.get(some.size() - 1);
    assertThat(last.replay())
        .isEqualTo("writepath chaos --protocol v1 --sweep --scenario " + last.scenario());
    assertThat(sweep(Subject.of("v1"), last.scenario())).containsExactly(last);
    assertThat(some)
        .anyMatch(result -> result.why().contains("3 old rows (ids -10, -2, -1) are missing"));
    assertThat(dir).isEmptyDirectory();
  }

  @Test
  void aModeThatTheProtocolRefusesIsNotApplicable() {
    assertThat(sweep(Subject.of(RenamingProtocol.class), "sweep/dynamic-overwrite/.*"))
        .singleElement()
        .satisfies(
            result -> {
              assertThat(result.verdict()).isEqualTo(Verdict.NOT_APPLICABLE);
              assertThat(result.why()).contains("even without a fault");
            });
  }

  @Test
  void aProtocolThatCannotCommitGetsNoVerdicts() {
    Subject subject = Subject.of(RenamingProtocol.Throwing.class);

    assertThatThrownBy(() -> sweep(subject, "sweep/overwrite/driver-dies/1"))
        .isInstanceOf(WriteException.class)
        .hasMessageContainingAll("even with no fault", "IllegalStateException", "not today");
    assertThatThrownBy(() -> seeds(subject, List.of(1L))).hasMessageContaining("not today");
  }

  @Test
  void aCommitOutlastsAPowerCutOnlyIfItSyncs() {
    String point = "sweep/append/power-cut/committed";

    assertThat(List.of(RenamingProtocol.class, RenamingProtocol.Syncing.class))
        .flatMap(protocol -> sweep(Subject.of(protocol), point))
        .extracting(Result::verdict)
        .containsExactly(Verdict.UNSAFE, Verdict.SAFE);
  }

  @Test
  void isolationIsWhatAReaderCouldSeeUntilTheRunEnded() {
    List<Result> results = sweep(Subject.of(RenamingProtocol.class), "sweep/append/driver-dies/.*");
    Result last = results.get(results.size() - 1);

    assertThat(results)
        .allMatch(
            result ->
                (result.isolation() == Isolation.PARTIAL) == result.why().contains(": rename"));
    assertThat(last.verdict()).as("all four files have moved").isEqualTo(Verdict.SAFE);
    assertThat(last.isolation()).isEqualTo(Isolation.PARTIAL);
  }

  @Test
  void aPointIsTheSameCallHoweverDeepTheFolder() {
    String point = "sweep/append/driver-dies/60";
    Subject journal = Subject.of("journal");

    assertThat(sweep(dir.resolve("a/b"), journal, point, result -> {}))
        .hasSize(1)
        .isEqualTo(sweep(journal, point));
  }

  @Test
  void anUnknownProtocolIsRefused() {
    assertThatThrownBy(() -> sweep(Subject.of("com.example.Absent"), ".*"))
        .isInstanceOf(WriteException.class)
        .hasMessageContaining("com.example.Absent");
  }

  @Test
  void aSeedRepeats() {
    List<Long> seeds = LongStream.rangeClosed(1, 5).boxed().toList();
    List<Result> first = seeds(Subject.of("v1"), seeds);
    assertThat(first).anyMatch(result -> result.verdict() == Verdict.UNSAFE);
    assertThat(first.get(0).replay()).isEqualTo("writepath chaos --protocol v1 --seed 1");
    assertThat(seeds(Subject.of("v1"), seeds)).isEqualTo(first);
  }

  @Test
  void unsafeResultsHaveTheirRunsUpToABoundAndAreOtherwiseTheSame() {
    Subject v1 = Subject.of("v1");
    String points = "sweep/overwrite/driver-dies/(1|27|28|37)";
    List<Result> results;
    try (Workspace workspace = Workspace.in(dir.toString(), Settings.NONE);
        Sweep sweep = new Sweep(v1, workspace, 2)) {
      results = sweep.points(id -> id.matches(points), result -> {});
    }

    assertThat(results)
        .map(Result::toString)
        .isEqualTo(sweep(v1, points).stream().map(Result::toString).toList());
    assertThat(results)
        .filteredOn(result -> result.verdict() == Verdict.UNSAFE)
        .hasSizeGreaterThan(2);
    assertThat(results)
        .flatMap(result -> Storyboard.of(result).stream().toList())
        .hasSize(2)
        .allSatisfy(
            run -> assertThat(run.steps().get(run.wrongAt()).within()).isEqualTo("deleteWithJob"));
    assertThat(ChaosReport.of("", results).matrix().omitted()).contains("The run is left out for");
  }

  private List<Result> sweep(Subject subject, String ids) {
    return sweep(dir, subject, ids, result -> {});
  }

  private static List<Result> sweep(
      Path folder, Subject subject, String ids, Consumer<Result> each) {
    try (Lab lab = Lab.in(folder)) {
      return lab.sweep(subject, id -> id.matches(ids), each);
    }
  }

  private List<Result> seeds(Subject subject, List<Long> seeds) {
    try (Lab lab = Lab.in(dir)) {
      return lab.seeds(subject, seeds, result -> {});
    }
  }
}
