package dev.writepath.lab.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A report beside a saved one.
 *
 * @param began when the saved benchmark began
 * @param differences how the two differ in what they were asked to do, a phrase each
 * @param unmatched the runs that only one of the two has verified figures for
 */
public record Comparison(
    String began, List<String> differences, List<Change> changes, List<String> unmatched) {

  /**
   * One run that both have.
   *
   * @param speedup rows per second now, over those then
   * @param beyondSpread whether every write of one was faster than every write of the other, with
   *     several of each
   */
  public record Change(
      String protocol,
      int executors,
      double speedup,
      boolean beyondSpread,
      Figures then,
      Figures now) {}

  /** The part of a run that is compared. */
  public record Figures(double rowsPerSecond, BenchRun.Seconds seconds, long storeCalls) {
    static Figures of(BenchRun run) {
      return new Figures(run.rowsPerSecond(), run.seconds(), run.calls());
    }
  }

  public static Comparison of(BenchReport then, BenchReport now) {
    Map<String, BenchRun> before = usable(then);
    Map<String, BenchRun> after = usable(now);
    boolean repeated = then.repeats() > 1 && now.repeats() > 1;
    List<Change> changes = new ArrayList<>();
    List<String> unmatched = new ArrayList<>();
    after.forEach(
        (name, run) -> {
          BenchRun old = before.remove(name);
          if (old == null) {
            unmatched.add(name + " (only now)");
          } else {
            changes.add(
                new Change(
                    run.protocol(),
                    run.executors(),
                    run.rowsPerSecond() / old.rowsPerSecond(),
                    repeated && !perRow(run).overlaps(perRow(old)),
                    Figures.of(old),
                    Figures.of(run)));
          }
        });
    before.keySet().forEach(name -> unmatched.add(name + " (only then)"));
    return new Comparison(then.began(), differences(then, now), changes, unmatched);
  }

  /** The comparison as maps, lists and plain values. */
  public Map<String, Object> fields() {
    return BenchReport.fieldsOf(this);
  }

  private static Map<String, BenchRun> usable(BenchReport report) {
    Map<String, BenchRun> runs = new LinkedHashMap<>();
    report.runs().stream()
        .filter(run -> run.verified() && run.rowsPerSecond() > 0)
        .forEach(run -> runs.put(Findings.name(run.protocol(), run.executors()), run));
    return runs;
  }

  private static BenchRun.Spread perRow(BenchRun run) {
    BenchRun.Spread job = run.jobSeconds();
    return new BenchRun.Spread(
        job.min() / run.rows(), job.median() / run.rows(), job.max() / run.rows());
  }

  private static List<String> differences(BenchReport then, BenchReport now) {
    Map<String, Object> before = conditions(then);
    Map<String, Object> after = conditions(now);
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(before.get(name), after.get(name)))
        .map(
            name ->
                "%s was %s and is %s"
                    .formatted(
                        name,
                        before.getOrDefault(name, "unset"),
                        after.getOrDefault(name, "unset")))
        .toList();
  }

  private static Map<String, Object> conditions(BenchReport report) {
    Map<String, Object> conditions = BenchReport.fieldsOf(report.workload());
    conditions.put("store", report.store());
    conditions.put("cores", report.cores());
    conditions.put("warmups", report.warmups());
    conditions.putAll(report.settings());
    return conditions;
  }
}
