package dev.writepath.lab.sweep;

import dev.writepath.event.Call;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import dev.writepath.lab.verdict.Control;
import dev.writepath.lab.verdict.Judge;
import dev.writepath.lab.verdict.Result;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Verdict;
import dev.writepath.lab.verdict.Workload;
import dev.writepath.lab.verdict.Workload.Mode;
import dev.writepath.lab.verdict.Workspace;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;

/**
 * Tries a protocol with a fault at each of its store calls, or with faults drawn from seeds.
 *
 * <p>Both work in a new folder under {@code dir}, and remove it. They give each result to {@code
 * each} as it comes, in order and on the calling thread.
 */
public final class Sweep {
  private final Subject subject;
  private final Workspace workspace;
  private final Lanes lanes;
  private final List<Supplier<Result>> queued = new ArrayList<>();

  private Sweep(Subject subject, Workspace workspace, Lanes lanes) {
    this.workspace = workspace;
    this.subject = subject;
    this.lanes = lanes;
  }

  /**
   * Tries the points whose ids pass, such as {@code sweep/append/driver-dies/17}.
   *
   * @throws WriteException if the subject cannot commit with no fault
   */
  public static List<Result> run(
      Subject subject, Path dir, Predicate<String> ids, Consumer<Result> each) {
    try (Workspace workspace = Workspace.in(Locations.show(dir), subject.settings())) {
      return run(subject, workspace, 0, ids, each);
    }
  }

  /**
   * Tries the points whose ids pass, in a workspace that the caller closes.
   *
   * @param mostRecords how many unsafe results are to have their evidence
   */
  public static List<Result> run(
      Subject subject,
      Workspace workspace,
      int mostRecords,
      Predicate<String> ids,
      Consumer<Result> each) {
    return play(
        subject,
        workspace,
        mostRecords,
        each,
        sweep ->
            sweep.rehearse().forEach((mode, rehearsal) -> sweep.queuePoints(mode, rehearsal, ids)));
  }

  /**
   * Tries the schedule of each seed, under an id such as {@code seed/7}.
   *
   * @throws WriteException if the subject cannot commit with no fault
   */
  public static List<Result> seeds(
      Subject subject, Path dir, List<Long> seeds, Consumer<Result> each) {
    try (Workspace workspace = Workspace.in(Locations.show(dir), subject.settings())) {
      return seeds(subject, workspace, 0, seeds, each);
    }
  }

  /**
   * Tries the schedule of each seed, in a workspace that the caller closes.
   *
   * @param mostRecords how many unsafe results are to have their evidence
   */
  public static List<Result> seeds(
      Subject subject,
      Workspace workspace,
      int mostRecords,
      List<Long> seeds,
      Consumer<Result> each) {
    return play(
        subject, workspace, mostRecords, each, sweep -> sweep.queueSeeds(sweep.rehearse(), seeds));
  }

  private static List<Result> play(
      Subject subject,
      Workspace workspace,
      int mostRecords,
      Consumer<Result> each,
      Consumer<Sweep> queueTrials) {
    try (Lanes lanes = new Lanes(workspace.confine(subject), workspace.root(), mostRecords)) {
      Sweep sweep = new Sweep(subject, workspace, lanes);
      queueTrials.accept(sweep);
      return sweep.collect(each);
    }
  }

  /** Writes in each mode without faults. */
  private Map<Mode, ScheduleTrial.Report> rehearse() {
    Map<Mode, ScheduleTrial.Report> reports = new EnumMap<>(Mode.class);
    for (Mode mode : Mode.values()) {
      ScheduleTrial.Report report =
          lanes.submit(controlId(mode), Schedule.of(Workload.standard(mode))).get();
      report.failure().ifPresent(failure -> Control.requireDeclined(subject, mode, failure));
      reports.put(mode, report);
    }
    return reports;
  }

  private void queuePoints(Mode mode, ScheduleTrial.Report rehearsal, Predicate<String> ids) {
    if (ids.test(controlId(mode))) {
      queued.add(() -> control(controlId(mode), rehearsal, pointReplay(controlId(mode))));
    }
    if (rehearsal.failure().isPresent()) {
      return;
    }
    for (CallFault.Kind kind : CallFault.Kind.sweptIn(workspace.root().folder())) {
      String points = "sweep/" + Names.of(mode) + "/" + Names.of(kind) + "/";
      for (int number = 1; number <= rehearsal.calls().size(); number++) {
        String id = points + number;
        if (kind.canStrike(rehearsal.calls().get(number - 1)) && ids.test(id)) {
          queue(
              id,
              Schedule.of(Workload.standard(mode), new CallFault(kind, number)),
              pointReplay(id));
        }
      }
      String last = points + "committed";
      if (kind == CallFault.Kind.POWER_CUT && ids.test(last)) {
        queue(
            last,
            Schedule.of(Workload.standard(mode), CallFault.POWER_CUT_AT_END),
            pointReplay(last));
      }
    }
  }

  private void queueSeeds(Map<Mode, ScheduleTrial.Report> rehearsals, List<Long> seeds) {
    Map<Mode, List<Call>> calls = new EnumMap<>(Mode.class);
    rehearsals.forEach(
        (mode, rehearsal) -> {
          if (rehearsal.failure().isEmpty()) {
            calls.put(mode, rehearsal.calls());
          }
        });
    for (long seed : seeds) {
      String id = "seed/" + seed;
      String replay = workspace.replay(subject, "--seed", Long.toString(seed));
      queue(id, Draw.schedule(seed, calls), replay);
    }
  }

  private void queue(String id, Schedule schedule, String replay) {
    Supplier<ScheduleTrial.Report> report = lanes.submit(id, schedule);
    queued.add(() -> underFaults(id, report.get(), replay));
  }

  private List<Result> collect(Consumer<Result> each) {
    List<Result> results = new ArrayList<>();
    for (Supplier<Result> next : queued) {
      Result result = next.get();
      results.add(result);
      each.accept(result);
    }
    return results;
  }

  /** Being right without a fault proves nothing, while being wrong without one is still wrong. */
  private Result underFaults(String id, ScheduleTrial.Report report, String replay) {
    Verdict verdict = report.ruling().verdict();
    boolean untried = !report.fired() && verdict != Verdict.UNSAFE;
    return result(
        id, report, untried ? Verdict.NOT_APPLICABLE : verdict, report.ruling().why(), replay);
  }

  private Result control(String id, ScheduleTrial.Report report, String replay) {
    Judge.Ruling ruling = report.ruling();
    if (report.failure().isEmpty()) {
      return result(id, report, ruling.verdict(), ruling.why(), replay);
    }
    String why = "The write fails even without a fault: " + report.failure().get().getMessage();
    return ruling.verdict() == Verdict.UNSAFE
        ? result(id, report, Verdict.UNSAFE, ruling.why() + " " + why, replay)
        : result(id, report, Verdict.NOT_APPLICABLE, why, replay);
  }

  private Result result(
      String id, ScheduleTrial.Report report, Verdict verdict, String why, String replay) {
    return new Result(
        id,
        subject.protocol(),
        verdict,
        report.isolation(),
        why,
        replay,
        List.of(),
        report.evidence());
  }

  private String pointReplay(String id) {
    return workspace.replay(subject, "--sweep", "--scenario", id);
  }

  private static String controlId(Mode mode) {
    return "sweep/" + Names.of(mode) + "/no-fault";
  }
}
