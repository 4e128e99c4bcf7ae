package dev.writepath.lab.scenario;

import static java.util.Objects.requireNonNull;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.process.FaultController;
import dev.writepath.lab.process.JobReport;
import dev.writepath.lab.process.LabCluster;
import dev.writepath.lab.process.Point;
import dev.writepath.lab.trial.ControlRun;
import dev.writepath.lab.trial.TrialMonitor;
import dev.writepath.lab.verdict.EndedJob;
import dev.writepath.lab.verdict.Judge;
import dev.writepath.lab.verdict.Result;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Target;
import dev.writepath.lab.verdict.TrialWrite;
import dev.writepath.lab.verdict.Verdict;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;

/** One run of one scenario: applies its rules to the first job's calls, and gives the verdict. */
public final class Trial implements FaultController.Plan {
  /** Errors that mean that the protocol could not be tried, and so give no verdict. */
  private static final Set<Condition> SETUP_ERRORS =
      EnumSet.of(
          Condition.CANNOT_LOAD_CLASS,
          Condition.INVALID_CONF_VALUE,
          Condition.EXECUTOR_START_FAILED,
          Condition.INTERRUPTED);

  private record Firing(Scenario.Rule rule, Actor actor) {}

  private final Scenario scenario;
  private final TrialMonitor monitor;
  private final WriteRequest request;
  private final FaultController controller;
  private final List<TrialWrite> versions = new CopyOnWriteArrayList<>();
  private final List<EndedJob> ended = new CopyOnWriteArrayList<>();
  private final Set<Firing> fired = ConcurrentHashMap.newKeySet();
  private final AtomicReference<String> firstJob = new AtomicReference<>("");

  private Trial(Scenario scenario, LabCluster cluster, Target target, Configuration conf)
      throws IOException {
    this.scenario = scenario;
    this.monitor = new TrialMonitor(target, scenario.mode(), true);
    this.request = requestFor(scenario.workload());
    versions.add(scenario.workload());
    if (scenario.cutsPower()) {
      monitor.prepareForPowerCut(conf);
    }
    // A power cut's model of the disk has to see the calls of all processes in one order.
    String output = target.output().toUri().getPath();
    this.controller = new FaultController(cluster, output, this, monitor, scenario.cutsPower());
  }

  /**
   * Runs a scenario on a fresh target. After an exception, {@code cluster} must not be used again.
   */
  public static Result run(
      Scenario scenario, Subject subject, LabCluster cluster, Target target, Configuration conf)
      throws IOException, InterruptedException {
    return new Trial(scenario, cluster, target, conf).run(subject);
  }

  /** Runs a job's tasks one after another, although there are slots for two. */
  @Override
  public void onArrival(Point point) throws InterruptedException {
    Actor actor = point.call().actor();
    firstJob.compareAndSet("", actor.job());
    if (point.is(Step.RUN_TASK)) {
      int earlier = requireNonNull(actor.attempt()).partition();
      Predicate<Call> taskCommit =
          call -> call.step() == Step.ON_TASK_COMMIT && call.actor().job().equals(actor.job());
      hold(
          actor,
          () ->
              controller.timeline().returned().filter(taskCommit).count()
                      + endedWithoutProtocol(actor)
                  >= earlier);
    }
  }

  @Override
  public void at(Point point) throws IOException, InterruptedException {
    Actor actor = point.call().actor();
    for (Scenario.Rule rule : scenario.rules()) {
      if (actor.job().equals(firstJob.get())
          && rule.caller().includes(actor)
          && rule.trigger().firesAt(point)
          && fired.add(new Firing(rule, actor))) {
        for (Fault fault : rule.faults()) {
          fault.inject(this, point);
        }
      }
    }
  }

  FaultController controller() {
    return controller;
  }

  void runJob(TrialWrite workload) throws IOException, InterruptedException {
    write(requestFor(workload), false)
        .outcome()
        .ifPresent(outcome -> ended.add(new EndedJob(workload, outcome)));
  }

  /** Leaves the planned files as they are, because a job fails if it finds one changed. */
  void changeInput(TrialWrite other) throws IOException {
    controller.redirect(request.inputs().get(0), monitor.request(other).inputs().get(0));
    versions.add(other);
  }

  void kill(Point point) {
    controller.kill(
        point,
        versions.size() > 1 ? ", and its retry wrote the same rows to other partitions" : "");
  }

  /** Holds the caller until {@code other} has reached a phase of a step, or has ended. */
  void holdUntil(Point point, Caller other, Step step, Event.Phase phase)
      throws InterruptedException {
    Predicate<Event> awaited =
        event ->
            other.includes(event.call().actor())
                && ((event.step() == step && event.phase() == phase)
                    || event.step() == Step.TASK_SUCCEEDED
                    || event.step() == Step.TASK_FAILED);
    hold(point.call().actor(), () -> controller.timeline().has(awaited));
  }

  /**
   * How many tasks of an attempt's stage have ended, if that is a first stage, which commits none.
   */
  private long endedWithoutProtocol(Actor waiting) {
    int stage = requireNonNull(waiting.attempt()).stage();
    List<Call> ofStage =
        controller
            .timeline()
            .returned()
            .filter(
                call -> {
                  AttemptId attempt = call.actor().attempt();
                  return attempt != null
                      && attempt.stage() == stage
                      && call.actor().job().equals(waiting.job());
                })
            .toList();
    return ofStage.stream().anyMatch(call -> call.step() == Step.SETUP_TASK)
        ? 0
        : ofStage.stream().filter(call -> call.step() == Step.TASK_SUCCEEDED).count();
  }

  /** Also ends if the driver kills the attempt, because the driver then waits for its end. */
  private void hold(Actor attempt, BooleanSupplier until) throws InterruptedException {
    Actor driver = new Actor(Actor.DRIVER, attempt.job(), attempt.attempt());
    Predicate<Event> kill =
        event -> event.step() == Step.KILL_TASK && event.call().actor().equals(driver);
    controller.timeline().await(() -> until.getAsBoolean() || controller.timeline().has(kill));
  }

  private Result run(Subject subject) throws IOException, InterruptedException {
    JobReport report;
    try (controller) {
      report = write(request, scenario.killsDriver());
      report.outcome().ifPresent(outcome -> ended.add(new EndedJob(versions, outcome)));
      scenario.followUp().run(this);
    }
    if (scenario.isControl() && report.error().isPresent()) {
      ControlRun.requireDeclined(subject, scenario.mode(), report.error().get());
    }
    if (scenario.cutsPower() && report.error().isEmpty()) {
      controller.note(
          controller.hasKilledJob()
              ? "The power failed at that moment."
              : "The power failed as soon as the job had ended.");
      controller.note(monitor.cutPower(List.of(ended)));
    }
    Judge.Ruling ruling = rule(report);
    return new Result(
        scenario.id(),
        subject.protocol(),
        ruling.verdict(),
        monitor.isolation(),
        ruling.why(),
        subject.replay("--scenario", scenario.id()),
        controller.timeline().events(),
        monitor.evidence(report.outcome().orElse(null), List.of(ended)));
  }

  private Judge.Ruling rule(JobReport report) {
    String error = report.error().map(e -> " " + e.getMessage()).orElse("");
    List<String> faults = controller.notes();
    if (report.outcome().isEmpty()) {
      return new Judge.Ruling(Verdict.NOT_APPLICABLE, "The write was refused." + error);
    }
    if (faults.isEmpty() && !scenario.rules().isEmpty()) {
      return new Judge.Ruling(Verdict.NOT_APPLICABLE, "The job ended before the fault." + error);
    }
    Judge.Ruling ruling = monitor.rule(List.of(ended), faults);
    // A protocol that cannot write in this mode loses nothing, but that does not make it safe.
    return faults.isEmpty() && report.error().isPresent() && ruling.verdict() == Verdict.SAFE
        ? new Judge.Ruling(Verdict.NOT_APPLICABLE, "The job fails with no fault." + error)
        : ruling;
  }

  private WriteRequest requestFor(TrialWrite workload) throws IOException {
    WriteRequest plain = monitor.request(workload);
    WriteRequest.Builder builder = plain.toBuilder();
    scenario.settings().forEach(builder::conf);
    return builder.to(plain.output());
  }

  private JobReport write(WriteRequest write, boolean killable)
      throws IOException, InterruptedException {
    JobReport report = controller.run(write, killable);
    if (report.error().filter(e -> SETUP_ERRORS.contains(e.condition())).isPresent()) {
      throw report.error().get();
    }
    return report;
  }
}
