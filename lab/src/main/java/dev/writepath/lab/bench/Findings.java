package dev.writepath.lab.bench;

import static dev.writepath.text.Amounts.count;
import static dev.writepath.text.Amounts.time;

import com.google.errorprone.annotations.FormatMethod;
import dev.writepath.lab.verdict.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;

/** What a report's figures say, in plain sentences. None claims more than the spread allows. */
public final class Findings {
  private static final int SCENARIOS_NAMED = 3;

  private final BenchReport report;

  /** The verified runs, fastest first. */
  private final List<BenchRun> ranked;

  private final List<String> sentences = new ArrayList<>();

  private Findings(BenchReport report) {
    this.report = report;
    this.ranked =
        report.runs().stream()
            .filter(BenchRun::verified)
            .sorted(Comparator.comparingDouble(run -> run.secondsPerCommit().median()))
            .toList();
  }

  /** Short paragraphs, the failures first. */
  public static List<String> of(BenchReport report) {
    Findings findings = new Findings(report);
    findings.failures();
    if (!findings.ranked.isEmpty()) {
      findings.fastest();
      findings.whereTheTimeWent();
      findings.history();
      findings.scaling();
      findings.sharedCores();
      findings.safety();
    }
    return List.copyOf(findings.sentences);
  }

  static String name(String protocol, int executors) {
    return protocol + " on " + count(executors, "executor");
  }

  private void failures() {
    for (BenchRun run : report.runs()) {
      BenchRun.Problem error = run.error();
      if (error != null) {
        boolean wrong = error.condition().equals(Bench.WRONG_OUTPUT);
        say(
            "%s %s, and is not ranked. %s",
            name(run), wrong ? "FAILED verification" : "FAILED", error.message());
      } else if (run.jobs().conflicts() + run.jobs().failures() > 0) {
        BenchRun.Outcomes jobs = run.jobs();
        say(
            "Under %s, %,d of %,d jobs did not commit, %,d of them for a conflict. The output held what the others wrote.",
            name(run),
            jobs.conflicts() + jobs.failures(),
            jobs.commits() + jobs.conflicts() + jobs.failures(),
            jobs.conflicts());
      }
    }
  }

  private void fastest() {
    BenchRun best = ranked.get(0);
    String pace =
        time(best.secondsPerCommit().median()) + (best.writers() == 1 ? " a write" : " a commit");
    List<BenchRun> others = ranked.subList(1, ranked.size());
    if (others.isEmpty()) {
      say("%s takes %s.", name(best), pace);
      return;
    }
    BenchRun worst = others.get(others.size() - 1);
    List<BenchRun> level = others.stream().filter(run -> isLevel(run, best)).toList();
    String lag =
        format(
            " %s takes %.2f times as long.",
            name(worst), worst.secondsPerCommit().median() / best.secondsPerCommit().median());
    if (ranked.stream().anyMatch(run -> run.samples().size() == 1)) {
      say(
          "%s was fastest, at %s.%s One write each shows no spread, so that may be chance: raise --repeats.",
          name(best), pace, lag);
    } else if (level.isEmpty()) {
      say("%s is fastest, at %s, by more than the spread.%s", name(best), pace, lag);
    } else {
      say(
          "%s has the best median, %s, but its lead over %s is within the spread.%s",
          name(best),
          pace,
          level.stream().map(this::name).collect(Collectors.joining(", ")),
          level.contains(worst) ? "" : lag);
    }
  }

  private void whereTheTimeWent() {
    List<BenchRun> byCommit =
        ranked.stream().sorted(Comparator.comparingDouble(run -> run.seconds().commit())).toList();
    BenchRun shortest = byCommit.get(0);
    BenchRun longest = byCommit.get(byCommit.size() - 1);
    double commit = longest.seconds().commit();
    double share = commit / (commit + longest.seconds().tasks());
    if (ranked.size() == 1) {
      say(
          "Its tasks take %s, and its job commit %s.",
          time(longest.seconds().tasks()), commit(longest));
    } else {
      say(
          "Job commit is longest under %s: %s, beside %s of tasks. It is shortest under %s: %s.",
          name(longest),
          commit(longest),
          time(longest.seconds().tasks()),
          name(shortest),
          commit(shortest));
    }
    if (longest.calls() == 0) {
      say("This file system does not show its calls, so none was counted or delayed.");
    } else if (share < 0.1
        && report.store().equals("file")
        && report.workload().latencyMillis() == 0) {
      say(
          "The time goes to the tasks here. Committers differ more with many files on a slow store: try --tasks 200 --latency 20ms.");
    }
  }

  private void history() {
    if (report.workload().durationSeconds() == 0) {
      return;
    }
    for (BenchRun run : ranked) {
      double[] commits =
          run.samples().stream()
              .filter(sample -> sample.commits() > 0)
              .mapToDouble(Sample::commit)
              .toArray();
      int quarter = commits.length / 4;
      if (quarter > 0) {
        say(
            "Over %s to one destination, job commit under %s went from %s in the first quarter to %s in the last.",
            count(run.jobs().commits(), "commit"),
            name(run),
            time(StatUtils.percentile(commits, 0, quarter, 50)),
            time(StatUtils.percentile(commits, commits.length - quarter, quarter, 50)));
      }
    }
  }

  private void sharedCores() {
    if (ranked.stream()
        .anyMatch(
            run -> run.sharesCores() && (run.executors() > 1 || run.slots() > report.cores()))) {
      say(
          "The executors share the same %s of this machine, with each other and the driver, so more executors or slots add no processor.",
          count(report.cores(), "core"));
    }
  }

  /** Only for the fastest protocol. The table shows the others. */
  private void scaling() {
    List<BenchRun> runs =
        ranked.stream()
            .filter(run -> run.protocol().equals(ranked.get(0).protocol()))
            .sorted(Comparator.comparingInt(BenchRun::executors))
            .toList();
    if (runs.size() > 1) {
      BenchRun few = runs.get(0);
      BenchRun many = runs.get(runs.size() - 1);
      say(
          "%s writes %.2f times as fast as on %d%s.",
          name(many),
          few.secondsPerCommit().median() / many.secondsPerCommit().median(),
          few.executors(),
          isLevel(few, many) ? ", which is within the spread" : "");
    }
  }

  private void safety() {
    BenchRun best = ranked.get(0);
    List<String> unsafe = best.scenarios(Verdict.UNSAFE);
    if (!unsafe.isEmpty()) {
      say(
          "%s is unsafe in %d of %d scenarios (%s%s); 'writepath chaos' says why.",
          best.protocol(),
          unsafe.size(),
          best.verdicts().size(),
          unsafe.stream().limit(SCENARIOS_NAMED).collect(Collectors.joining(", ")),
          unsafe.size() > SCENARIOS_NAMED ? ", ..." : "");
    }
    if (ranked.stream().allMatch(run -> run.verdicts().isEmpty())) {
      say(
          "Speed says nothing of safety%s: --with-chaos shows which protocols lose rows in a crash.",
          best.writers() > 1 ? ", and a race can end well by luck" : "");
      return;
    }
    ranked.stream()
        .filter(run -> run.scenarios(Verdict.UNSAFE).isEmpty())
        .filter(run -> run.scenarios(Verdict.NOT_APPLICABLE).size() < run.verdicts().size())
        .findFirst()
        .ifPresentOrElse(
            run ->
                say("Of those that no scenario found unsafe, %s has the best median.", name(run)),
            () -> say("None of these protocols was found safe."));
  }

  private String name(BenchRun run) {
    boolean countsDiffer =
        report.runs().stream().anyMatch(other -> other.executors() != run.executors());
    return countsDiffer ? name(run.protocol(), run.executors()) : run.protocol();
  }

  private static String commit(BenchRun run) {
    return format(
        "%s for %,d store calls", time(run.seconds().commit()), run.calls(Recorder.COMMIT));
  }

  private static boolean isLevel(BenchRun one, BenchRun other) {
    return one.secondsPerCommit().overlaps(other.secondsPerCommit());
  }

  @FormatMethod
  private void say(String sentence, Object... values) {
    sentences.add(format(sentence, values));
  }

  @FormatMethod
  private static String format(String text, Object... values) {
    return String.format(Locale.ROOT, text, values);
  }
}
