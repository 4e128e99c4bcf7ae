package dev.writepath.lab.bench;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Secrets;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.lab.verdict.Result;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * All that a benchmark measured. Its JSON has these components as fields.
 *
 * @param began an instant in ISO 8601
 * @param store the scheme of the folder written to
 * @param cores those of the driver's machine
 * @param settings those given, without secrets
 */
public record BenchReport(
    int version,
    String began,
    String store,
    int cores,
    Workload workload,
    int warmups,
    int repeats,
    Map<String, String> settings,
    List<BenchRun> runs) {
  /** The version of the JSON. Adding a field does not raise it. */
  public static final int VERSION = 1;

  private static final ObjectMapper JSON =
      new ObjectMapper()
          .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  static BenchReport of(
      Instant began,
      String store,
      BenchPlan plan,
      Workload workload,
      Settings settings,
      List<BenchRun> runs) {
    return new BenchReport(
        VERSION,
        began.truncatedTo(ChronoUnit.SECONDS).toString(),
        store,
        Runtime.getRuntime().availableProcessors(),
        workload,
        plan.warmups(),
        plan.repeats(),
        Secrets.redact(settings.asMap()),
        List.copyOf(runs));
  }

  /**
   * Reads a report that was saved as JSON.
   *
   * @throws WriteException if the file holds none
   */
  public static BenchReport read(Path file) {
    try (InputStream bytes = Files.newInputStream(file)) {
      JsonNode json = JSON.readTree(bytes);
      if (json.path("version").asInt() > VERSION) {
        throw unreadable(file, "a newer writepath saved it, as version " + json.get("version"));
      }
      if (json.path("version").asInt() == VERSION && json.has("runs")) {
        BenchReport report = JSON.treeToValue(json, BenchReport.class);
        if (report.isComplete()) {
          return report;
        }
      }
      throw unreadable(file, "it is not a benchmark's report");
    } catch (NoSuchFileException e) {
      throw unreadable(file, "there is no such file");
    } catch (JacksonException e) {
      throw unreadable(file, "it is damaged, or not a benchmark's report");
    } catch (IOException e) {
      throw unreadable(file, Failures.describe(e));
    }
  }

  /** The report as maps, lists and plain values, which the caller may add to. */
  public Map<String, Object> fields() {
    return fieldsOf(this);
  }

  static Map<String, Object> fieldsOf(Record value) {
    return JSON.convertValue(value, new TypeReference<LinkedHashMap<String, Object>>() {});
  }

  /** The protocols that ran, in order. */
  public List<String> protocols() {
    return runs.stream().map(BenchRun::protocol).distinct().toList();
  }

  /** This report, with each protocol's verdicts from the fault lab in its runs. */
  public BenchReport with(List<Result> results) {
    List<BenchRun> judged = runs.stream().map(run -> run.with(verdicts(run, results))).toList();
    return new BenchReport(
        version, began, store, cores, workload, warmups, repeats, settings, judged);
  }

  private static List<BenchRun.Safety> verdicts(BenchRun run, List<Result> results) {
    return results.stream()
        .filter(result -> result.protocol().equals(run.protocol()))
        .map(result -> new BenchRun.Safety(result.scenario(), result.verdict().label()))
        .toList();
  }

  /** Whether a file had all that a comparison needs. Jackson leaves a missing field null. */
  private boolean isComplete() {
    return Stream.of(began, store, workload, settings, runs).allMatch(Objects::nonNull)
        && runs.stream().allMatch(Objects::nonNull)
        && runs.stream()
            .flatMap(
                run ->
                    Stream.of(
                        run.protocol(),
                        run.seconds(),
                        run.jobSeconds(),
                        run.storeCalls(),
                        run.samples()))
            .allMatch(Objects::nonNull)
        && runs.stream().flatMap(run -> run.samples().stream()).allMatch(Objects::nonNull);
  }

  private static WriteException unreadable(Path file, String why) {
    return Condition.INVALID_ARGUMENT.error(
        "Cannot compare with %s: %s. Nothing was changed. Name a file that 'writepath bench --save' wrote.",
        file, why);
  }
}
