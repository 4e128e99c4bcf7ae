package dev.writepath.lab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteResult;
import dev.writepath.lab.verdict.Isolation;
import dev.writepath.lab.verdict.Result;
import dev.writepath.lab.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From given timings to figures, sentences and comparisons. */
class BenchReportTest {
  private static final Workload WORKLOAD = new Workload(1000, 4, 0, "parquet", 1, 0);
  private static final OutputDigest FOUND = new OutputDigest(1000, 0, 4, 2_000_000);

  @TempDir Path folder;

  @Test
  void figuresAreMediansAndRatesGoByTheWholeJob() {
    BenchRun run = run("v1", 7000, 1000, 2000, 4000);

    assertThat(run.seconds()).isEqualTo(new BenchRun.Seconds(0, 1, 3, 4));
    assertThat(run.jobSeconds()).isEqualTo(new BenchRun.Spread(2, 4, 8));
    assertThat(run.rowsPerSecond()).isEqualTo(250);
    assertThat(run.megabytesPerSecond()).isEqualTo(0.5);
  }

  @Test
  void percentilesLeaveOutWarmUps() {
    Recorder recorder = new Recorder("v1", 1);
    Call task = new Call(new Actor("1", "job", null), Step.RUN_TASK, null, Map.of());
    recorder.beginRound();
    recorder.accept(new Event(task, Event.Phase.RETURNED, 0, TimeUnit.HOURS.toNanos(1), ""));
    recorder.beginRound();
    for (int seconds = 200; seconds > 0; seconds--) {
      recorder.accept(
          new Event(task, Event.Phase.RETURNED, 0, TimeUnit.SECONDS.toNanos(seconds), ""));
    }
    recorder.keep(alone(1));

    assertThat(recorder.summarize(WORKLOAD, true, FOUND, null).taskSeconds())
        .isEqualTo(new BenchRun.Percentiles(100, 190, 198, 200));
  }

  @Test
  void aRaceCountsOnlyTheJobsThatCommitted() {
    Recorder recorder = new Recorder("table", 1);
    recorder.beginRound();
    for (String job : List.of("a", "b", "b", "b", "c")) {
      recorder.accept(Event.of(Actor.driver(job), Step.SWAP_POINTERS, Map.of()));
    }
    Round.Job lost = new Round.Job(2, null, Condition.COMMIT_CONFLICT.error("lost"));
    recorder.keep(new Round(List.of(committed(100), committed(900), lost), Duration.ofSeconds(4)));

    BenchRun run = recorder.summarize(WORKLOAD, true, FOUND, null);

    assertThat(run.jobs()).isEqualTo(new BenchRun.Outcomes(2, 1, 0, 2));
    assertThat(run.commitsPerSecond()).isEqualTo(0.5);
    assertThat(run.rowsPerSecond()).isEqualTo(500);
    assertThat(run.commitSeconds()).isEqualTo(new BenchRun.Percentiles(0.1, 0.9, 0.9, 0.9));
  }

  @Test
  void invocationsOfOneBuildRarelyDifferAndALargeChangeIsFound() {
    Random random = new Random(1);
    assertThat(IntStream.range(0, 200).filter(trial -> claims(random, 1)).count()).isLessThan(20);
    assertThat(IntStream.range(0, 200).filter(trial -> claims(random, 2.5)).count())
        .isGreaterThan(180);
  }

  private static boolean claims(Random random, double slowdown) {
    return Comparison.of(invocation(random, 1), invocation(random, slowdown))
        .changes()
        .get(0)
        .beyondSpread();
  }

  /** Its writes agree with each other far better than with another invocation's. */
  private static BenchReport invocation(Random random, double slowdown) {
    double millis = 100_000 * slowdown * Math.exp(random.nextGaussian(0, 0.15));
    return report(
        run(
            "v1",
            LongStream.range(0, 3)
                .map(write -> Math.round(millis * random.nextGaussian(1, 0.03)))
                .toArray()));
  }

  @Test
  void aLeadIsClaimedOnlyBeyondTheSpread() {
    BenchRun fast = run("journal", 0, 200);

    assertThat(Findings.of(report(run("v1", 1100, 1300), fast)).get(0))
        .isEqualTo(
            "journal is fastest, at 1.10 s a write, by more than the spread. v1 takes 2.00 times as long.");
    assertThat(Findings.of(report(run("v1", 150, 1300), fast)).get(0))
        .endsWith("its lead over v1 is within the spread.");
    assertThat(Findings.of(report(run("v1", 1000), run("journal", 0))).get(0))
        .contains("may be chance");
  }

  @Test
  void theFastestProtocolIsNotAdvisedIfItIsUnsafe() {
    BenchReport report =
        report(run("v2", 0, 1), run("journal", 50, 60))
            .with(
                List.of(
                    new Result(
                        "job-fails",
                        "v2",
                        Verdict.UNSAFE,
                        Isolation.PARTIAL,
                        "",
                        "",
                        List.of(),
                        null),
                    new Result(
                        "job-fails",
                        "journal",
                        Verdict.SAFE,
                        Isolation.ATOMIC,
                        "",
                        "",
                        List.of(),
                        null)));

    assertThat(Findings.of(report))
        .anyMatch(line -> line.startsWith("v2 is unsafe in 1 of 1 scenarios (job-fails)"))
        .endsWith("Of those that no scenario found unsafe, journal has the best median.");
  }

  @Test
  void aComparisonMatchesRunsAndNamesWhatDiffers() {
    BenchReport then = report(run("v1", 1100, 1300), run("v2", 0, 100), run("manifest", 1, 2));
    BenchReport now =
        report(
            Settings.NONE.with("a.secret.key", "hunter22").with("b", "1"),
            run("v2", 0, 100),
            run("v1", 0, 200));

    Comparison comparison = Comparison.of(then, now);

    assertThat(comparison.changes())
        .extracting(
            Comparison.Change::protocol,
            change -> Math.round(change.speedup() * 100),
            Comparison.Change::beyondSpread)
        .containsExactly(tuple("v2", 100L, false), tuple("v1", 200L, true));
    assertThat(comparison.unmatched()).containsExactly("manifest on 1 executor (only then)");
    assertThat(comparison.differences())
        .containsExactly("a.secret.key was unset and is ***", "b was unset and is 1");
  }

  @Test
  void aReportThatAReleaseSavedOpensAndIsCompared() throws IOException {
    BenchReport report = report(run("v1", 10, 20));
    ObjectNode json = new ObjectMapper().valueToTree(report.fields());
    json.withObject("/workload")
        .retain("rows", "tasks", "partitions", "format", "seed", "latencyMillis");
    json.withObject("/runs/0")
        .remove(
            List.of(
                "slots",
                "sharesCores",
                "writers",
                "mode",
                "commitsPerSecond",
                "commitSeconds",
                "jobs"));
    json.at("/runs/0/samples")
        .forEach(sample -> ((ObjectNode) sample).remove(List.of("seconds", "commits")));

    BenchReport saved =
        BenchReport.read(Files.writeString(folder.resolve("saved.json"), json.toString()));

    assertThat(saved.runs().get(0).samples()).isEqualTo(report.runs().get(0).samples());
    Comparison comparison = Comparison.of(saved, report(run("v1", 4010, 4020)));
    assertThat(comparison.differences()).isEmpty();
    assertThat(comparison.changes()).singleElement().matches(Comparison.Change::beyondSpread);
  }

  @Test
  void aSavedReportOpensWithFieldsThatItDoesNotKnow() throws IOException {
    BenchReport report = report(run("v1", 10, 20));
    Map<String, Object> fields = report.fields();
    fields.put("later", 1);
    Path file = folder.resolve("saved.json");
    new ObjectMapper().writeValue(file.toFile(), fields);

    assertThat(BenchReport.read(file)).isEqualTo(report);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'' | not a benchmark's report",
        "[] | not a benchmark's report",
        "{\"status\": \"committed\"} | not a benchmark's report",
        "{\"version\": 1, \"runs\": [{}]} | not a benchmark's report",
        "{\"version\": 1, \"runs\": [], \"workload\": {}} | damaged",
        "{\"version\": 1, \"runs\": [ | damaged",
        "{\"version\": 2, \"runs\": []} | a newer writepath"
      })
  void anyOtherFileIsRefused(String text, String why) throws IOException {
    Path file = Files.writeString(folder.resolve("other.json"), text);

    assertThatThrownBy(() -> BenchReport.read(file))
        .isInstanceOf(WriteException.class)
        .hasMessageContainingAll("other.json", why);
  }

  private static BenchRun run(String protocol, long... commitMillis) {
    Recorder recorder = new Recorder(protocol, 1);
    Arrays.stream(commitMillis).forEach(millis -> recorder.keep(alone(millis)));
    return recorder.summarize(WORKLOAD, true, FOUND, null);
  }

  private static Round alone(long commitMillis) {
    return new Round(List.of(committed(commitMillis)), Duration.ZERO);
  }

  private static Round.Job committed(long commitMillis) {
    WriteResult result =
        new WriteResult(
            WriteResult.Status.COMMITTED,
            "",
            Optional.empty(),
            new WriteResult.Written(1000, 4, 2_000_000),
            4,
            4,
            new WriteResult.Timings(
                Duration.ZERO, Duration.ofSeconds(1), Duration.ofMillis(commitMillis)),
            0,
            List.of(),
            Optional.empty(),
            List.of());
    return new Round.Job(0, result, null);
  }

  private static BenchReport report(BenchRun... runs) {
    return report(Settings.NONE, runs);
  }

  private static BenchReport report(Settings settings, BenchRun... runs) {
    BenchPlan plan =
        new BenchPlan(WORKLOAD, List.of(), List.of(1), 1, runs[0].samples().size(), "");
    return BenchReport.of(Instant.EPOCH, "file", plan, WORKLOAD, settings, List.of(runs));
  }
}
