package dev.writepath.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.lab.Lab;
import dev.writepath.lab.verdict.Result;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole sweeps and many seeds, over the presets. */
class SweepIT {
  @TempDir Path dir;

  @Test
  void theJournalIsNeverUnsafeInTheSweep() {
    List<Result> results = sweep("journal", "sweep/(append|.*overwrite|.*/driver-dies)/.*");
    assertThat(unsafe(results)).isEmpty();
    assertThat(results)
        .hasSizeGreaterThan(300)
        .map(Result::verdict)
        .containsOnly(Verdict.SAFE, Verdict.RECOVERS);
  }

  @Test
  void theJournalIsNeverUnsafeUnderTwoHundredSeeds() {
    List<Long> seeds = LongStream.rangeClosed(1, 200).boxed().toList();
    List<Result> results;
    try (Lab lab = Lab.in(dir)) {
      results = lab.seeds(Subject.of("journal"), seeds, result -> {});
    }
    assertThat(unsafe(results)).isEmpty();
    assertThat(results)
        .filteredOn(result -> result.verdict() == Verdict.NOT_APPLICABLE)
        .hasSizeLessThan(20);
    assertThat(results).anyMatch(result -> result.why().contains("Meanwhile, in the overwrite"));
    assertThat(results)
        .anyMatch(result -> result.why().contains("in the recovery, the driver died"));
  }

  @Test
  void theSweepFindsTheFaultsOfAlgorithmOne() {
    // Calls that throw are tried in one mode: the others differ in what a crash leaves deleted.
    List<Result> results = sweep("v1", "sweep/append/.*|.*overwrite/(.*-dies/.*|no-fault)");
    assertThat(results).noneMatch(result -> result.verdict() == Verdict.NOT_APPLICABLE);
    assertThat(unsafe(results))
        .anyMatch(found("append/driver-dies", "commitJob of the driver: rename", "new rows"))
        .anyMatch(found("append/throws-before", "commitJob of the driver", "reported failure"))
        .anyMatch(
            found("overwrite/driver-dies", "deleteWithJob of the driver: delete out", "3 old rows"))
        .anyMatch(found("dynamic-overwrite/driver-dies", "delete out/p=0", "1 old row"))
        .noneMatch(result -> result.scenario().matches(".*(task-dies|no-fault).*"));
  }

  @Test
  void theManifestCommittersPointsRepeat() {
    String points = "sweep/append/driver-dies/.*";
    List<Result> first = sweep("manifest", points);
    assertThat(unsafe(first)).isNotEmpty();
    // A crash names every call in its turn, and needs none of the back-off that an error does.
    assertThat(sweep("manifest", points)).isEqualTo(first);
  }

  private static Predicate<Result> found(String points, String call, String damage) {
    return result ->
        result.scenario().startsWith("sweep/" + points)
            && result.why().contains(call)
            && result.why().contains(damage);
  }

  private static List<Result> unsafe(List<Result> results) {
    return results.stream().filter(result -> result.verdict() == Verdict.UNSAFE).toList();
  }

  private List<Result> sweep(String protocol, String ids) {
    try (Lab lab = Lab.in(dir)) {
      return lab.sweep(Subject.of(protocol), id -> id.matches(ids), result -> {});
    }
  }
}
