package dev.writepath.driver.session;

import static java.util.Objects.requireNonNull;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.ObservedCommitProtocol;
import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.commit.hadoop.HadoopIds;
import dev.writepath.commit.hadoop.S3aCommitters;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Scan;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.input.InputHost;
import dev.writepath.driver.scheduler.JobPolicy;
import dev.writepath.driver.session.Phases.Phase;
import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WritePlan;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.job.WriteResult.Status;
import dev.writepath.job.WriteResult.Written;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.SurveySpec;
import dev.writepath.s3.StagingArea;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One job in a session: its identity, its configuration and its tally. Used by one thread. */
public final class WriteJob implements InputHost {
  private final SessionState session;
  private final String uuid = UUID.randomUUID().toString();
  private final String trackerId = HadoopIds.newTrackerId();
  private final int stage;
  private final Tally tally;
  private final Phases phases;
  private final PathClaim localPaths;
  private final Set<String> warnings = new HashSet<>();
  private Settings settings;
  private @Nullable Configuration conf;
  private String protocolName = "";
  private boolean finishesAnother;
  private @Nullable FileCommitProtocol protocol;

  public WriteJob(SessionState session, Settings overrides) {
    this(session, overrides, new Tally());
  }

  private WriteJob(SessionState session, Settings overrides, Tally tally) {
    this.tally = tally;
    this.phases = tally.phases;
    tally.include(uuid);
    session.cancellation().watch(phases);
    this.session = session;
    this.localPaths = new PathClaim(session);
    this.stage = session.nextStage();
    this.settings = session.settings().with(overrides.asMap());
  }

  /** Runs a flow as this job, with the user's jars in reach and every call passing the seam. */
  public WriteResult run(Flow flow) {
    Consumer<Event> counter = tally::countAttempt;
    session.events().subscribe(counter);
    try {
      return result(act(flow::run));
    } catch (IOException | RuntimeException | LinkageError e) {
      throw failure(flow, phases.current().explain(e));
    } finally {
      session.events().unsubscribe(counter);
    }
  }

  /** Work that needs a job of its own. */
  @FunctionalInterface
  public interface Sequel<T> {
    T run(WriteJob job) throws IOException;
  }

  /**
   * Runs a further job within this one's flow, as a transaction does. It has its own ids and
   * settings, and counts towards this job's result.
   */
  public <T> T runNext(Settings overrides, Sequel<T> sequel) throws IOException {
    if (phases.current() != Phase.PLANNING) {
      phases.enter(Phase.SETUP);
    }
    WriteJob next = new WriteJob(session, overrides, tally);
    return next.act(() -> sequel.run(next));
  }

  /** The id that the protocol is constructed with, and that file names carry. */
  public String uuid() {
    return uuid;
  }

  /** The first part of the Hadoop ids of this job's attempts. */
  public String trackerId() {
    return trackerId;
  }

  /** The job's number within its session. */
  public int stage() {
    return stage;
  }

  @Override
  public Settings settings() {
    return settings;
  }

  /** The Hadoop configuration under this job's settings. */
  @Override
  public Configuration conf() {
    if (conf == null) {
      conf = session.environment().hadoopConf(settings);
    }
    return conf;
  }

  @Override
  public int slots() {
    return session.slots();
  }

  /** Adds settings that yield to those already given. */
  public void addDefaults(Map<String, String> defaults) {
    settings = Settings.of(defaults).with(settings.asMap());
    conf = null;
  }

  /** Takes this job's protocol, and returns it wrapped so that its calls pass the seam. */
  public FileCommitProtocol useProtocol(String name, FileCommitProtocol protocol) {
    this.protocolName = name;
    this.protocol = protocol;
    return new ObservedCommitProtocol(protocol);
  }

  /** The protocol's name in the result. Empty until the job has one. */
  public String protocolName() {
    return protocolName;
  }

  /** Names the protocol in the result, should the job end before it has one. */
  public void nameProtocol(String name) {
    this.protocolName = name;
  }

  /** The scan of {@code table} that the session has cached, if it has one. */
  public Optional<Scan> cachedScan(Identifier table) {
    return Optional.ofNullable(session.cachedScans().get(table));
  }

  @Override
  public void warn(String message) {
    // A stream looks at its input again and again.
    if (warnings.add(message)) {
      session
          .events()
          .accept(Event.of(Actor.driver(uuid), Step.WARNING, Map.of(Call.MESSAGE, message)));
    }
  }

  @Override
  public void detected(List<String> phrases) {
    tally.detected.addAll(phrases);
  }

  @Override
  public Optional<List<byte[]>> surveyOnExecutors(Input input, SurveySpec survey)
      throws IOException {
    session.cancellation().await(session.cluster()::awaitReady);
    localPaths.claim(input, Stream.empty());
    return Optional.of(new TaskRuns(session, this, tally).survey(input, survey));
  }

  /** Ends a write whose save mode says to leave the output alone. */
  public void skip(WriteRequest request, Input input) {
    if (request.isDryRun()) {
      preview(input.plan(input.schema(), true, List.of()));
    }
  }

  /**
   * Notes that the job is about to finish another's commit, after which a refusal changed
   * something.
   */
  public void changedOnBehalfOfAnother() {
    finishesAnother = true;
  }

  /** Ends a dry run, in place of {@link #begin}. */
  public Status preview(WritePlan plan) {
    tally.plan = Optional.of(plan);
    tally.tasks += plan.tasks().size();
    return Status.SKIPPED;
  }

  /** Waits for the executors. From then on the output may change, and an error is no refusal. */
  public void begin() throws IOException {
    awaitExecutors();
    phases.enter(Phase.SETUP);
  }

  /**
   * Likewise, once the executors are known to see the input and the folders that tasks write in.
   */
  public void begin(Input input, List<Path> outputs) throws IOException {
    awaitExecutors();
    List<Path> written = new ArrayList<>(outputs);
    input.badRows().ifPresent(folder -> written.add(folder.path()));
    if (session.cluster().sharedPaths().isPresent()
        && S3aCommitters.chosen(conf(), outputs.get(0)).filter(S3aCommitters::stages).isPresent()) {
      written.add(StagingArea.folder(conf()));
    }
    localPaths.claim(input, written.stream());
    phases.enter(Phase.SETUP);
  }

  /** Hears of each task's accepted commit as it arrives. */
  @FunctionalInterface
  public interface CommitListener {
    void onTaskCommit(TaskCommitMessage message) throws IOException;
  }

  /**
   * Sends the protocol, as it is after {@code setupJob}, to the executors and runs every task.
   *
   * @param flow what the flow's tasks need; the rest of the job's description is added here
   */
  public TaskResults runTasks(
      JobSpec.Builder flow, Configuration jobConf, Input input, CommitListener listener)
      throws IOException {
    phases.enter(Phase.TASKS);
    TaskResults results =
        new TaskRuns(session, this, tally)
            .write(flow, jobConf, input, requireNonNull(protocol), listener);
    phases.enter(Phase.COMMIT);
    return results;
  }

  /** Counts the time from here on, and any failure, as the commit's. */
  public void enterCommit() {
    phases.enter(Phase.COMMIT);
  }

  /** Whether every task had succeeded, so that the job commit had begun. */
  public boolean reachedCommit() {
    return phases.current() == Phase.COMMIT;
  }

  PathClaim localPaths() {
    return localPaths;
  }

  private void awaitExecutors() throws IOException {
    // The scheduler reads its settings later, when a bad one could no longer be a refusal.
    JobPolicy.from(settings);
    settings.get(Settings.SYNC);
    session.cancellation().await(session.cluster()::awaitReady);
  }

  private <T> T act(IoCallable<T> body) throws IOException {
    try {
      return session
          .environment()
          .withUserJars(() -> session.seam().actAs(Actor.driver(uuid), body));
    } finally {
      localPaths.release();
    }
  }

  private WriteException failure(Flow flow, WriteException error) {
    Condition condition = error.condition();
    if (condition == Condition.COMMIT_STATE_UNKNOWN) {
      // Only the protocol knows what is left and how to settle it, and its message says so.
      return new JobFailedException(condition, error.getMessage(), error, result(Status.UNKNOWN));
    }
    boolean began = phases.current() != Phase.PLANNING;
    String untouched =
        finishesAnother
            ? "This job wrote nothing of its own, and only went on with an earlier job's decided commit."
            : "Nothing was changed.";
    String message = error.getMessage() + " " + (began ? stateLeft(flow, error) : untouched);
    if (condition == Condition.INTERRUPTED && !session.cancellation().isCancelled()) {
      // The caller interrupted the thread itself, and expects to find it so.
      Thread.currentThread().interrupt();
    }
    // Inference meets damage early, and whether it does should not change how the write ends.
    return began || condition.isInputDamage() || condition == Condition.EXECUTOR_START_FAILED
        ? new JobFailedException(condition, message, error, result(Status.FAILED))
        : new WriteException(condition, message, error);
  }

  private String stateLeft(Flow flow, WriteException error) {
    tally.savedBadRows.forEach(saved -> Failures.cleanUp(error, saved::discard));
    try {
      return act(() -> flow.afterFailure(error.condition()));
    } catch (IOException | RuntimeException e) {
      error.addSuppressed(e);
      return "The output could not be examined afterwards, so check it before you use it.";
    }
  }

  private WriteResult result(Status status) {
    return new WriteResult(
        status,
        protocolName,
        protocol == null ? Optional.empty() : protocol.committerName(),
        status == Status.COMMITTED ? tally.written : Written.NOTHING,
        tally.tasks,
        tally.attempts(),
        phases.timings(),
        status == Status.FAILED ? 0 : tally.badRows,
        List.copyOf(tally.detected),
        tally.plan);
  }
}
