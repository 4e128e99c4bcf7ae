package dev.writepath.lab.sweep;

import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.lab.powercut.PowerCut;
import dev.writepath.lab.sweep.Schedule.Part;
import dev.writepath.lab.trace.FaultNote;
import dev.writepath.lab.verdict.EndedJob;
import dev.writepath.lab.verdict.Evidence;
import dev.writepath.lab.verdict.Isolation;
import dev.writepath.lab.verdict.IsolationCheck;
import dev.writepath.lab.verdict.Judge;
import dev.writepath.lab.verdict.RecordedTarget;
import dev.writepath.lab.verdict.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** One schedule, played on one target and judged. */
final class ScheduleTrial {
  /** Makes the run of a part, without starting it. */
  @FunctionalInterface
  interface Runner {
    Run prepare(Part part, Consumer<Event> events) throws IOException;
  }

  /**
   * How a trial went.
   *
   * @param calls the store calls of its first run
   * @param failure what its first run threw
   * @param evidence the record of the trial, if one was kept
   */
  record Report(
      Judge.Ruling ruling,
      Isolation isolation,
      boolean fired,
      List<Call> calls,
      Optional<Throwable> failure,
      @Nullable Evidence evidence) {
    Report with(Evidence kept) {
      return new Report(ruling, isolation, fired, calls, failure, kept);
    }
  }

  private final Target target;
  private final Target plain;
  private final Configuration conf;
  private final Consumer<Event> recorder;
  private final Runner runner;
  private final IsolationCheck isolation;
  private final List<Run> runs = new ArrayList<>();
  private final List<String> story = new ArrayList<>();

  /** Each order in which the jobs so far may have taken effect. */
  private List<List<EndedJob>> orders = List.of(List.of());

  private volatile @Nullable PowerCut powerCut;

  /** {@code plain} is the target without its recorder, for looks that are no part of the run. */
  ScheduleTrial(
      Target target, Target plain, Configuration conf, Consumer<Event> recorder, Runner runner) {
    this.plain = plain;
    this.conf = conf;
    this.recorder = recorder;
    this.isolation = new IsolationCheck(plain);
    this.target = target;
    this.runner = runner;
  }

  Report play(Schedule schedule) throws IOException, InterruptedException, TimeoutException {
    target.prepare();
    try {
      for (List<Part> round : schedule.rounds()) {
        playRound(round, schedule.cutsPower());
      }
    } finally {
      runs.forEach(Run::abandon);
    }
    boolean fired = runs.stream().anyMatch(run -> !run.fired().isEmpty());
    PowerCut cut = powerCut;
    if (cut != null) {
      FaultNote lost = cut.strike(() -> new Hindsight(plain).rule(orders, story).verdict());
      recorder.accept(lost.toEvent());
      story.add(lost.sentence());
    }
    Judge.Ruling ruling = new Hindsight(target).rule(orders, story);
    return new Report(
        ruling,
        isolation.isolation(),
        fired || cut != null,
        runs.get(0).calls(),
        runs.get(0).failure(),
        null);
  }

  /** The record of a trial that has been played on {@code recorded}. */
  Evidence evidenceIn(RecordedTarget recorded) {
    return recorded.evidence(orders.get(0).get(0).outcome(), orders);
  }

  private void hear(Event event) {
    recorder.accept(event);
    isolation.accept(event);
    PowerCut cut = powerCut;
    if (cut != null) {
      cut.accept(event);
    }
  }

  private void playRound(List<Part> parts, boolean cutsPower)
      throws IOException, InterruptedException, TimeoutException {
    List<Run> round = new ArrayList<>();
    boolean overlap = false;
    for (Part part : parts) {
      overlap = round.stream().anyMatch(run -> !run.hasEnded());
      Run run = runner.prepare(part, this::hear);
      part.workload().ifPresent(isolation::expect);
      if (cutsPower) {
        // Only now is the input there, which the cut is not to take.
        powerCut = new PowerCut(plain, conf);
      }
      round.add(run);
      runs.add(run);
      run.advance();
    }
    while (!round.stream().allMatch(Run::hasEnded)) {
      for (Run run : round) {
        if (!run.hasEnded()) {
          run.advance();
        }
      }
    }
    List<EndedJob> jobs = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Run run = round.get(i);
      parts.get(i).workload().ifPresent(write -> jobs.add(new EndedJob(write, run.outcome())));
      story.add(tell(parts.get(i), run, i > 0 && overlap));
    }
    extendOrders(jobs, overlap);
  }

  /** Of two jobs that overlap, either may come first, whichever of them began or ended first. */
  private void extendOrders(List<EndedJob> jobs, boolean overlap) {
    List<List<EndedJob>> endings =
        overlap && jobs.size() == 2
            ? List.of(jobs, List.of(jobs.get(1), jobs.get(0)))
            : List.of(jobs);
    orders =
        orders.stream()
            .flatMap(
                order ->
                    endings.stream()
                        .map(end -> Stream.concat(order.stream(), end.stream()).toList()))
            .toList();
  }

  private String tell(Part part, Run run, boolean duringPause) {
    String opening = duringPause ? "Meanwhile, in" : story.isEmpty() ? "In" : "Then, in";
    String atEnd =
        powerCut == null ? "no fault fired" : "the power failed as soon as the job had ended";
    String faults = run.fired().isEmpty() ? atEnd : String.join(", then ", run.fired());
    return "%s the %s, %s.".formatted(opening, part.describe(), faults);
  }
}
