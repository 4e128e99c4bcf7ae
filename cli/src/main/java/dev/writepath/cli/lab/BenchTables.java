package dev.writepath.cli.lab;

import static dev.writepath.text.Amounts.time;

import dev.writepath.cli.console.TextTable;
import dev.writepath.lab.bench.BenchReport;
import dev.writepath.lab.bench.BenchRun;
import dev.writepath.lab.bench.Comparison;
import dev.writepath.lab.bench.Findings;
import dev.writepath.lab.bench.Mode;
import dev.writepath.lab.bench.Workload;
import dev.writepath.lab.verdict.Verdict;
import dev.writepath.text.Amounts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** A benchmark's report for people: several narrow tables, and then what they mean. */
final class BenchTables {
  private static final int WIDTH = 80;

  private final BenchReport report;
  private final StringJoiner text = new StringJoiner("\n\n");

  private BenchTables(BenchReport report) {
    this.report = report;
  }

  static String of(BenchReport report, Optional<Comparison> comparison) {
    BenchTables tables = new BenchTables(report);
    tables.heading();
    tables.speed();
    tables.commits();
    tables.tasksAndMemory();
    tables.storeCalls();
    Findings.of(report).forEach(tables::paragraph);
    comparison.ifPresent(tables::compare);
    return tables.text.toString();
  }

  private void heading() {
    Workload workload = report.workload();
    paragraph(
        "%s%s as %s in %s%s, on %s:%s.%s Medians of %s after %s; rates leave out the executors' start."
            .formatted(
                Amounts.count(workload.rows(), "row"),
                details(workload),
                workload.format(),
                Amounts.count(workload.tasks(), "task"),
                workload.partitions() == 0
                    ? ""
                    : " and " + Amounts.count(workload.partitions(), "partition"),
                report.store(),
                workload.latencyMillis() == 0
                    ? "//"
                    : "// with " + time(workload.latencyMillis() / 1000) + " added to each call",
                workload.mode() == Mode.CREATE
                    ? ""
                    : " Mode %s with %s, into a destination that holds rows."
                        .formatted(
                            workload.mode().label(), Amounts.count(workload.writers(), "writer")),
                workload.durationSeconds() > 0
                    ? time(workload.durationSeconds()) + " of commits"
                    : Amounts.count(report.repeats(), workload.writers() == 1 ? "write" : "round"),
                Amounts.count(report.warmups(), "warm-up")));
  }

  private static String details(Workload workload) {
    StringJoiner details = new StringJoiner(", ", " (", ")").setEmptyValue("");
    Stream.of(
            workload.source(),
            workload.rowWidth() == 0 ? "" : workload.rowWidth() + " bytes each",
            workload.skew() == 0 ? "" : "skew " + workload.skew(),
            workload.layout())
        .filter(detail -> !detail.isEmpty())
        .forEach(details::add);
    return details.toString();
  }

  private void speed() {
    Map<String, Function<BenchRun, String>> columns = new LinkedHashMap<>();
    columns.put("slots", run -> Integer.toString(run.slots()));
    columns.put("rows/s", run -> whole(run.rowsPerSecond()));
    columns.put("MB/s", run -> String.format(Locale.ROOT, "%.1f", run.megabytesPerSecond()));
    columns.put("spread", BenchTables::spread);
    columns.put("start-up", run -> time(run.seconds().startup()));
    columns.put("tasks", run -> time(run.seconds().tasks()));
    columns.put("commit", run -> time(run.seconds().commit()));
    columns.replaceAll(
        (name, cell) -> run -> run.verified() || name.equals("slots") ? cell.apply(run) : "-");
    columns.put("output", run -> run.verified() ? "verified" : "FAILED");
    if (report.runs().stream().anyMatch(run -> !run.verdicts().isEmpty())) {
      columns.put("under faults", BenchTables::safety);
    }
    table(report.runs(), columns);
  }

  /** Failed runs too, since their jobs' outcomes help to explain them. */
  private void commits() {
    if (report.workload().mode() == Mode.CREATE) {
      return;
    }
    Map<String, Function<BenchRun, String>> columns = new LinkedHashMap<>();
    columns.put("commits/s", run -> String.format(Locale.ROOT, "%.2f", run.commitsPerSecond()));
    columns.put("commit p50", run -> time(run.commitSeconds().p50()));
    columns.put("p95", run -> time(run.commitSeconds().p95()));
    columns.put("p99", run -> time(run.commitSeconds().p99()));
    columns.replaceAll((name, cell) -> run -> run.verified() ? cell.apply(run) : "-");
    columns.put("retries", run -> Long.toString(run.jobs().retries()));
    columns.put("conflicts", run -> Long.toString(run.jobs().conflicts()));
    columns.put("failed", run -> Long.toString(run.jobs().failures()));
    table(report.runs(), columns);
  }

  private void tasksAndMemory() {
    Map<String, Function<BenchRun, String>> columns = new LinkedHashMap<>();
    columns.put("files", run -> whole((double) run.files()));
    columns.put("task p50", run -> time(run.taskSeconds().p50()));
    columns.put("p95", run -> time(run.taskSeconds().p95()));
    columns.put("p99", run -> time(run.taskSeconds().p99()));
    columns.put("max", run -> time(run.taskSeconds().max()));
    columns.put("executor memory", run -> Amounts.bytes(run.peakMemoryBytes().executors()));
    table(verified(), columns);
  }

  /** Kinds run down the page, since there are more of them than a line holds. */
  private void storeCalls() {
    List<BenchRun> runs =
        report.protocols().stream()
            .flatMap(
                name -> verified().stream().filter(run -> run.protocol().equals(name)).limit(1))
            .toList();
    if (runs.isEmpty()) {
      return;
    }
    Map<String, Function<BenchRun, Long>> counts = new LinkedHashMap<>();
    runs.stream()
        .flatMap(run -> run.storeCalls().keySet().stream())
        .sorted()
        .forEach(kind -> counts.put(kind, run -> run.storeCalls().getOrDefault(kind, 0L)));
    counts.put("all", BenchRun::calls);
    counts.put("in job commit", run -> run.calls("commit"));
    List<List<String>> lines = new ArrayList<>();
    lines.add(line("store calls", runs.stream().map(run -> shortName(run.protocol()))));
    counts.forEach(
        (kind, count) ->
            lines.add(line(kind, runs.stream().map(count).map(calls -> whole((double) calls)))));
    text.add(TextTable.of(lines));
  }

  private void compare(Comparison comparison) {
    paragraph(
        "Compared with the run of %s, allowing for %s%% of noise between invocations.%s"
            .formatted(
                comparison.began(),
                whole(100 * comparison.noise()),
                comparison.differences().isEmpty()
                    ? ""
                    : " The two are not alike: %s."
                        .formatted(String.join("; ", comparison.differences()))));
    List<List<String>> lines = new ArrayList<>();
    lines.add(List.of("protocol", "exec", "rows/s then", "commit then", "calls then", "speed now"));
    for (Comparison.Change change : comparison.changes()) {
      lines.add(
          List.of(
              shortName(change.protocol()),
              Integer.toString(change.executors()),
              whole(change.then().rowsPerSecond()),
              time(change.then().seconds().commit()),
              whole((double) change.then().storeCalls()),
              String.format(Locale.ROOT, "%.2f x, %s", change.speedup(), judgement(change))));
    }
    text.add(lines.size() > 1 ? TextTable.of(lines) : "They have no verified run in common.");
    if (!comparison.unmatched().isEmpty()) {
      paragraph("Not compared: " + String.join(", ", comparison.unmatched()) + ".");
    }
  }

  private void table(List<BenchRun> runs, Map<String, Function<BenchRun, String>> columns) {
    List<List<String>> lines = new ArrayList<>();
    lines.add(line("protocol", line("exec", columns.keySet().stream()).stream()));
    for (BenchRun run : runs) {
      Stream<String> cells = columns.values().stream().map(cell -> cell.apply(run));
      lines.add(
          line(shortName(run.protocol()), line(Integer.toString(run.executors()), cells).stream()));
    }
    if (!runs.isEmpty()) {
      text.add(TextTable.of(lines));
    }
  }

  private void paragraph(String words) {
    text.add(WordUtils.wrap(words, WIDTH, "\n", false));
  }

  private List<BenchRun> verified() {
    return report.runs().stream().filter(BenchRun::verified).toList();
  }

  /** A class without its package, unless another protocol would then look the same. */
  private String shortName(String protocol) {
    String simple = protocol.replaceFirst(".*[.$]", "");
    long alike =
        report.protocols().stream()
            .filter(other -> other.replaceFirst(".*[.$]", "").equals(simple))
            .count();
    return alike > 1 ? protocol : simple;
  }

  private static String judgement(Comparison.Change change) {
    if (!change.beyondSpread()) {
      return "may be chance";
    }
    return change.speedup() > 1 ? "faster" : "slower";
  }

  private static String spread(BenchRun run) {
    BenchRun.Spread job = run.jobSeconds();
    return run.samples().size() < 2
        ? "-"
        : whole(100 * (job.max() - job.min()) / job.median()) + "%";
  }

  private static String safety(BenchRun run) {
    for (Verdict worst : List.of(Verdict.UNSAFE, Verdict.RECOVERS, Verdict.SAFE)) {
      int count = run.scenarios(worst).size();
      if (count > 0) {
        String label = worst == Verdict.UNSAFE ? "UNSAFE" : worst.label();
        return "%s in %d/%d".formatted(label, count, run.verdicts().size());
      }
    }
    return "not tried";
  }

  private static List<String> line(String first, Stream<String> rest) {
    return Stream.concat(Stream.of(first), rest).toList();
  }

  private static String whole(double value) {
    return String.format(Locale.ROOT, "%,.0f", value);
  }
}
