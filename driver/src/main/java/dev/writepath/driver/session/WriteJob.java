package dev.writepath.driver.session;

import static java.util.Objects.requireNonNull;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.ObservedCommitProtocol;
import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Scan;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.input.InputHost;
import dev.writepath.driver.session.Phases.Phase;
import dev.writepath.event.Actor;
import dev.writepath.event.Event;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WritePlan;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.job.WriteResult.Status;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.SurveySpec;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One job in a session, as its {@link Flow} sees it. The flow plans, calls {@link #begin}, sets up
 * its protocol, calls {@link #runTasks} and commits. Used by one thread.
 */
public final class WriteJob implements InputHost {
  private final SessionState session;
  private final JobIds ids;
  private final JobConfiguration configuration;
  private final TaskDispatcher dispatcher;
  private final Consumer<String> warnings;
  private final Tally tally;
  private final Phases phases;
  private String protocolName = "";
  private @Nullable FileCommitProtocol protocol;

  public WriteJob(SessionState session, Settings overrides) {
    this(session, overrides, new Tally(new Phases(), new Sampling(false)));
  }

  private WriteJob(SessionState session, Settings overrides, Tally tally) {
    this.session = session;
    session.checkOverrides(overrides.asMap());
    this.ids = JobIds.next(session);
    this.configuration = new JobConfiguration(session.environment(), overrides);
    this.dispatcher = new TaskDispatcher(session, ids, configuration, tally);
    this.warnings = session.warnings(ids.uuid());
    this.tally = tally;
    this.phases = tally.phases;
    tally.include(ids.uuid());
    session.cancellation().watch(phases);
  }

  /**
   * Runs a flow as a new job.
   *
   * @param maySample whether to take types from a sample, and run the flow again after a full
   *     survey if they may be why it failed. The flow must then leave nothing behind when it fails.
   */
  public static WriteResult run(
      SessionState session, Settings overrides, boolean maySample, Function<WriteJob, Flow> flow) {
    Tally tally = new Tally(new Phases(), new Sampling(maySample));
    WriteJob job = new WriteJob(session, overrides, tally);
    try {
      WriteResult result = job.run(flow.apply(job));
      tally.sampling.end();
      return result;
    } catch (WriteException e) {
      if (!tally.sampling.mayHaveCaused(e)) {
        tally.sampling.end();
        throw e;
      }
    }
    WriteJob again =
        new WriteJob(session, overrides, new Tally(tally.phases.restarted(), new Sampling(false)));
    return again.run(flow.apply(again));
  }

  /** Runs a flow as this job, with the user's jars in reach and every call passing the seam. */
  public WriteResult run(Flow flow) {
    JobCompletion outcome = new JobCompletion(this, tally, session.cancellation());
    Consumer<Event> counter = tally::countAttempt;
    session.events().subscribe(counter);
    try {
      return outcome.result(act(flow::run));
    } catch (IOException | RuntimeException | LinkageError e) {
      throw outcome.failure(flow, e);
    } finally {
      session.events().unsubscribe(counter);
    }
  }

  /** Work that needs a job of its own. */
  @FunctionalInterface
  public interface Work<T> {
    T run(WriteJob job) throws IOException;
  }

  /**
   * Runs a further job within this one's flow, as a transaction does. It has its own ids and
   * settings, and counts towards this job's result.
   */
  public <T> T runNext(Settings overrides, Work<T> work) throws IOException {
    if (phases.current() != Phase.PLANNING) {
      phases.enter(Phase.SETUP);
    }
    WriteJob next = new WriteJob(session, overrides, tally);
    return next.act(() -> work.run(next));
  }

  public JobIds ids() {
    return ids;
  }

  @Override
  public Settings settings() {
    return configuration.settings();
  }

  /** The Hadoop configuration under this job's settings. */
  @Override
  public Configuration conf() {
    return configuration.hadoop();
  }

  @Override
  public int slots() {
    return session.slots();
  }

  /** Refuses options that would reach a store's client which other sessions' jobs share. */
  public void checkHadoopOptions(Options options) {
    options
        .asMap()
        .forEach((key, value) -> session.checkOverrides(Map.of("spark.hadoop." + key, value)));
  }

  /** Adds settings that yield to those already given. */
  public void addDefaults(Map<String, String> defaults) {
    configuration.addDefaults(defaults);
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
    tally.sampling.warn(() -> warnings.accept(message));
  }

  @Override
  public boolean maySample() {
    return tally.sampling.isAllowed();
  }

  @Override
  public void tookSample() {
    tally.sampling.begin();
  }

  /** Whether the types come from a sample that the tasks have yet to bear out. */
  public boolean hasUncheckedTypes() {
    return tally.sampling.isUnchecked();
  }

  @Override
  public void detected(List<String> phrases) {
    tally.detected.addAll(phrases);
  }

  @Override
  public Optional<List<byte[]>> surveyOnExecutors(Input input, SurveySpec survey)
      throws IOException {
    return Optional.of(dispatcher.survey(input, survey));
  }

  /** Ends a write whose save mode says to leave the output alone. */
  public void skip(WriteRequest request, Input input) {
    if (request.isDryRun()) {
      preview(input.plan(input.schema(), true, List.of()));
    }
  }

  /** Ends a write whose batch id the output has recorded, without a look at its input. */
  public void skipBatch(WriteRequest request) {
    tally.skippedBatches.add(request.batchId().orElseThrow());
    if (request.isDryRun() && tally.plan.isEmpty()) {
      preview(new WritePlan("", List.of(), true, List.of(), WritePlan.Partitioning.NONE));
    }
  }

  /**
   * Notes that the job is about to finish another's commit, after which a refusal changed
   * something.
   */
  public void changedOnBehalfOfAnother() {
    tally.finishesAnother = true;
  }

  /** Ends a dry run, in place of {@link #begin}. */
  public Status preview(WritePlan plan) {
    tally.plan = Optional.of(plan);
    tally.tasks += plan.tasks().size();
    return Status.SKIPPED;
  }

  /** Waits for the executors. From then on the output may change, and an error is no refusal. */
  public void begin() throws IOException {
    dispatcher.awaitExecutors();
    phases.enter(Phase.SETUP);
  }

  /** As {@link #begin()}, and checks that the executors see the input and the output folders. */
  public void begin(Input input, List<Path> outputs) throws IOException {
    dispatcher.awaitExecutors(input, outputs);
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
        dispatcher.write(
            flow, jobConf, input, requireNonNull(protocol), listener, () -> checkTypes(input));
    enterCommit();
    return results;
  }

  private void checkTypes(Input input) throws IOException {
    if (input.typing().sampled().isPresent()) {
      input.typing().sampled().get().check().forEach(this::warn);
      tally.sampling.end();
    }
  }

  /** Counts the time from here on, and any failure, as the commit's. */
  public void enterCommit() {
    session.beforeCommit();
    phases.enter(Phase.COMMIT);
  }

  /** Whether every task had succeeded, so that the job commit had begun. */
  public boolean reachedCommit() {
    return phases.current() == Phase.COMMIT;
  }

  Optional<String> committerName() {
    return protocol == null ? Optional.empty() : protocol.committerName();
  }

  /** Runs {@code body} on this job's behalf. */
  <T> T act(IoCallable<T> body) throws IOException {
    try {
      return session
          .environment()
          .withUserJars(() -> session.seam().actAs(Actor.driver(ids.uuid()), body));
    } finally {
      dispatcher.release();
    }
  }
}
