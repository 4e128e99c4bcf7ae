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
 * @param noise by what share of its speed one invocation was taken to stray from the next
 */
public record Comparison(
    String began,
    List<String> differences,
    List<Change> changes,
    List<String> unmatched,
    double noise) {
  /** The standard deviation between invocations of one build, on a machine that does other work. */
  public static final double DEFAULT_NOISE = 0.15;

  /** The chance that a comparison of equals claims a difference for any of its runs. */
  private static final double SIGNIFICANCE = 0.05;

  /**
   * One run that both have.
   *
   * @param speedup rows per second now, over those then
   * @param beyondSpread whether the difference is significant, given how many runs are compared
   * @param pValue the chance of a difference this large between equals
   */
  public record Change(
      String protocol,
      int executors,
      double speedup,
      boolean beyondSpread,
      double pValue,
      Figures then,
      Figures now) {}

  /** The part of a run that is compared. */
  public record Figures(double rowsPerSecond, BenchRun.Seconds seconds, long storeCalls) {
    static Figures of(BenchRun run) {
      return new Figures(run.rowsPerSecond(), run.seconds(), run.calls());
    }
  }

  public static Comparison of(BenchReport then, BenchReport now) {
    return of(then, now, DEFAULT_NOISE);
  }

  /** With the {@code noise} of a machine that is known to be steadier or less so, such as 0.05. */
  public static Comparison of(BenchReport then, BenchReport now, double noise) {
    Map<String, BenchRun> before = usable(then);
    Map<String, BenchRun> after = usable(now);
    long pairs = after.keySet().stream().filter(before::containsKey).count();
    List<Change> changes = new ArrayList<>();
    List<String> unmatched = new ArrayList<>();
    after.forEach(
        (name, run) -> {
          BenchRun old = before.remove(name);
          if (old == null) {
            unmatched.add(name + " (only now)");
          } else {
            double pValue =
                WelchTest.pValue(logRates(then, old), logRates(now, run), Math.log1p(noise));
            changes.add(
                new Change(
                    run.protocol(),
                    run.executors(),
                    run.rowsPerSecond() / old.rowsPerSecond(),
                    pValue * pairs < SIGNIFICANCE,
                    pValue,
                    Figures.of(old),
                    Figures.of(run)));
          }
        });
    before.keySet().forEach(name -> unmatched.add(name + " (only then)"));
    return new Comparison(then.began(), differences(then, now), changes, unmatched, noise);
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

  /** Logarithms, since noise multiplies a rate. */
  private static double[] logRates(BenchReport report, BenchRun run) {
    return run.samples().stream()
        .filter(sample -> sample.commits() > 0)
        .mapToDouble(
            sample -> Math.log(sample.commits() / sample.seconds() * report.workload().rows()))
        .toArray();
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
    conditions.values().removeIf(""::equals);
    conditions.put("store", report.store());
    conditions.put("cores", report.cores());
    conditions.put("warmups", report.warmups());
    conditions.putAll(report.settings());
    return conditions;
  }
}
