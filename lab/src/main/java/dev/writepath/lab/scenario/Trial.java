package dev.writepath.lab.scenario;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.powercut.PowerCut;
import dev.writepath.lab.process.DriverProcess;
import dev.writepath.lab.process.ExecutorProcess;
import dev.writepath.lab.process.JobReport;
import dev.writepath.lab.process.Rig;
import dev.writepath.lab.trace.FaultNote;
import dev.writepath.lab.verdict.Control;
import dev.writepath.lab.verdict.EndedJob;
import dev.writepath.lab.verdict.IsolationCheck;
import dev.writepath.lab.verdict.Judge;
import dev.writepath.lab.verdict.RecordedTarget;
import dev.writepath.lab.verdict.Result;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Target;
import dev.writepath.lab.verdict.Verdict;
import dev.writepath.lab.verdict.Workload;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One run of one scenario: its jobs, the faults that can be done to them, and the verdict. */
public final class Trial {
  /** Errors that say nothing of a protocol, only that it could not be tried. */
  private static final Set<Condition> NO_TRIAL =
      EnumSet.of(
          Condition.CANNOT_LOAD_CLASS,
          Condition.INVALID_CONF_VALUE,
          Condition.EXECUTOR_START_FAILED,
          Condition.INTERRUPTED);

  private final Scenario scenario;
  private final Rig rig;
  private final RecordedTarget target;
  private final IsolationCheck isolation;
  private final WriteRequest request;
  private final @Nullable PowerCut powerCut;
  private final Timeline timeline = new Timeline();
  private final List<Workload> versions = new CopyOnWriteArrayList<>();
  private final List<EndedJob> ended = new CopyOnWriteArrayList<>();
  private final List<String> story = new CopyOnWriteArrayList<>();
  private final Set<Point> stops = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<DriverProcess> driver = new CompletableFuture<>();
  private volatile @Nullable Actor frozen;
  private volatile boolean thawed;
  private volatile @Nullable String otherInput;
  private volatile boolean jobKilled;

  private Trial(Scenario scenario, Rig rig, Target plain, Configuration conf) throws IOException {
    this.scenario = scenario;
    this.rig = rig;
    this.target = new RecordedTarget(plain);
    this.isolation = new IsolationCheck(plain);
    target.prepare();
    this.request = requestFor(scenario.workload());
    this.powerCut = scenario.cutsPower() ? new PowerCut(plain, conf) : null;
    versions.add(scenario.workload());
  }

  /** Runs a scenario on a fresh target. After an exception the rig is fit only to be closed. */
  public static Result run(
      Scenario scenario, Subject subject, Rig rig, Target target, Configuration conf)
      throws IOException, InterruptedException {
    Trial trial = new Trial(scenario, rig, target, conf);
    JobReport report = trial.play();
    if (scenario.isControl() && report.error().isPresent()) {
      Control.requireDeclined(subject, scenario.mode(), report.error().get());
    }
    trial.cutPower(report, target);
    Judge.Ruling ruling = trial.rule(report);
    return new Result(
        scenario.id(),
        subject.protocol(),
        ruling.verdict(),
        trial.isolation.isolation(),
        ruling.why(),
        subject.replay("--scenario", scenario.id()),
        trial.timeline.events(),
        trial.target.evidence(report.outcome().orElse(null), List.of(trial.ended)));
  }

  private JobReport play() throws IOException, InterruptedException {
    String output = target.output().toUri().getPath();
    rig.superviseWith(new Director(this, scenario.rules(), timeline, output));
    try {
      JobReport report = scenario.killsDriver() ? runApart() : await(rig.start(request));
      report.outcome().ifPresent(outcome -> ended.add(new EndedJob(versions, outcome)));
      scenario.sequel().play(this);
      return report;
    } finally {
      timeline.end(new WriteException(Condition.INTERRUPTED, "The scenario has ended."));
      frozenExecutor().ifPresent(ExecutorProcess::destroy);
    }
  }

  /** Tries the disk's states on {@code plain}, so that only the last is recorded. */
  private void cutPower(JobReport report, Target plain) throws IOException {
    if (powerCut != null && report.error().isEmpty()) {
      tell(
          jobKilled
              ? "The power failed at that moment."
              : "The power failed as soon as the job had ended.");
      tell(powerCut.strike(() -> Judge.rule(plain, ended, List.of()).verdict()));
    }
  }

  private Judge.Ruling rule(JobReport report) {
    String error = report.error().map(e -> " " + e.getMessage()).orElse("");
    if (report.outcome().isEmpty()) {
      return new Judge.Ruling(Verdict.NOT_APPLICABLE, "The write was refused." + error);
    }
    if (story.isEmpty() && !scenario.rules().isEmpty()) {
      return new Judge.Ruling(Verdict.NOT_APPLICABLE, "The job ended before the fault." + error);
    }
    Judge.Ruling ruling = Judge.rule(target, ended, story);
    // A protocol that cannot write in this mode loses nothing, and has proved nothing either.
    return story.isEmpty() && report.error().isPresent() && ruling.verdict() == Verdict.SAFE
        ? new Judge.Ruling(Verdict.NOT_APPLICABLE, "The job fails with no fault." + error)
        : ruling;
  }

  void runJob(Workload workload) throws IOException, InterruptedException {
    await(rig.start(requestFor(workload)))
        .outcome()
        .ifPresent(outcome -> ended.add(new EndedJob(workload, outcome)));
  }

  /** The planned files stay as they are, since a job fails if it finds one changed. */
  void changeInput(Workload other) throws IOException {
    otherInput = target.request(other).inputs().get(0);
    versions.add(other);
    isolation.expect(other);
  }

  /** The file that an attempt is to get in place of an input file, once the input has changed. */
  Optional<String> otherInputFor(Call call) {
    if (call.step() != Step.OPEN || call.actor().attempt() == null) {
      return Optional.empty();
    }
    Path file = new Path(call.argument(Call.PATH));
    String input = new Path(request.inputs().get(0)).toUri().getPath();
    return Optional.ofNullable(otherInput)
        .filter(folder -> file.getParent().toUri().getPath().equals(input))
        .map(folder -> new Path(folder, file.getName()).toString());
  }

  void throwAt(Point point) {
    AttemptId attempt = point.call().actor().attempt();
    tell(
        point,
        attempt == null || attempt.number() == 0
            ? "%s got an IOException %s.".formatted(point.who(), point.where())
            : "So did %s.".formatted(attempt));
    stops.add(point);
  }

  void kill(Point point) {
    String retry =
        otherInput != null ? ", and its retry wrote the same rows to other partitions" : "";
    tell(point, "%s was killed %s%s.".formatted(point.who(), point.where(), retry));
    stops.add(point);
    rig.executor(point.call().actor().process()).destroy();
  }

  void killJob(Point point) {
    AttemptId attempt = point.call().actor().attempt();
    String when = attempt == null ? "" : "with attempt " + attempt + " ";
    String sentence =
        "The driver and its executor were killed %s%s.".formatted(when, point.where());
    tell(new FaultNote(sentence, Actor.driver(point.call().actor().job()), true));
    jobKilled = true;
    stops.add(point);
    driver.join().destroy();
  }

  void freeze(Point point) throws IOException, InterruptedException {
    tell(point, "%s was frozen %s, and given up.".formatted(point.who(), point.where()));
    frozen = point.call().actor();
    frozenExecutor().orElseThrow().freeze();
    timeline.await(() -> thawed);
  }

  void thaw(String when) throws IOException, InterruptedException {
    Actor attempt = frozen;
    if (attempt != null) {
      tell("It woke %s.".formatted(when));
      rig.executor(attempt.process()).thaw();
      thawed = true;
      timeline.wake();
      timeline.await(() -> timeline.has(event -> isEndOf(attempt, event)));
    }
  }

  void hold(Point point, Side other, Step step, Event.Phase phase) throws InterruptedException {
    Predicate<Event> awaited =
        event ->
            other.includes(event.call().actor())
                && ((event.step() == step && event.phase() == phase)
                    || event.step() == Step.TASK_SUCCEEDED
                    || event.step() == Step.TASK_FAILED);
    timeline.await(() -> timeline.has(awaited) || wasKilled(point.call().actor()));
  }

  /** Notes a fault that fired, for the verdict's reason and among the events. */
  void tell(String sentence) {
    tell(new FaultNote(sentence, Actor.driver("")));
  }

  private void tell(Point point, String sentence) {
    tell(new FaultNote(sentence, point.call().actor()));
  }

  private void tell(FaultNote note) {
    story.add(note.sentence());
    record(note.toEvent());
  }

  /** The recorder comes first, so that whoever waits for an event cannot overtake it there. */
  void record(Event event) {
    target.accept(event);
    isolation.accept(event);
    if (powerCut != null) {
      powerCut.accept(event);
    }
    timeline.add(event);
  }

  /** Whether a fault keeps the caller from going on from this point. */
  boolean stops(Point point) {
    return stops.remove(point);
  }

  boolean cutsPower() {
    return scenario.cutsPower();
  }

  boolean isJobKilled() {
    return jobKilled;
  }

  boolean isGivenUp(Actor attempt) {
    return attempt.equals(frozen);
  }

  /** Whether the driver has asked an attempt to stop, and so waits for its end. */
  boolean wasKilled(Actor attempt) {
    Actor aboutIt = new Actor(Actor.DRIVER, attempt.job(), attempt.attempt());
    return timeline.has(
        event -> event.step() == Step.KILL_TASK && event.call().actor().equals(aboutIt));
  }

  private WriteRequest requestFor(Workload workload) throws IOException {
    isolation.expect(workload);
    WriteRequest plain = target.request(workload);
    WriteRequest.Builder builder = plain.toBuilder();
    scenario.settings().forEach(builder::conf);
    return builder.to(plain.output());
  }

  private JobReport runApart() throws IOException, InterruptedException {
    try (DriverProcess process = rig.startApart(request)) {
      driver.complete(process);
      return await(process.report());
    }
  }

  private JobReport await(CompletableFuture<JobReport> job) throws InterruptedException {
    CompletableFuture<?> unused = job.whenComplete((report, error) -> timeline.wake());
    timeline.await(job::isDone);
    JobReport report;
    try {
      report = job.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof WriteException known ? known : e;
    }
    Optional<WriteException> error = report.error().filter(e -> NO_TRIAL.contains(e.condition()));
    if (error.isPresent()) {
      throw error.get();
    }
    return report;
  }

  private Optional<ExecutorProcess> frozenExecutor() {
    return Optional.ofNullable(frozen).map(attempt -> rig.executor(attempt.process()));
  }

  private static boolean isEndOf(Actor attempt, Event event) {
    return event.step() == Step.RUN_TASK
        && event.phase() != Event.Phase.BEGAN
        && event.call().actor().equals(attempt);
  }
}
