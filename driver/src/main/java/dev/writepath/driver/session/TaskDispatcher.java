package dev.writepath.driver.session;

import com.google.protobuf.ByteString;
import dev.writepath.commit.CommitSerializer;
import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.commit.cloud.StagingArea;
import dev.writepath.commit.hadoop.S3aCommitters;
import dev.writepath.driver.cluster.dispatch.ResultHandler;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.scheduler.JobPolicy;
import dev.writepath.driver.shuffle.ShufflePlanner;
import dev.writepath.event.Actor;
import dev.writepath.event.Event;
import dev.writepath.event.Seam;
import dev.writepath.event.Step;
import dev.writepath.job.Failures;
import dev.writepath.job.Locations;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteResult.Written;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.ShuffleSpec;
import dev.writepath.proto.SurveySpec;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import dev.writepath.store.IoRunnable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Sends a job's tasks to the executors, and takes in what comes back. */
final class TaskDispatcher {
  private final SessionState session;
  private final JobIds ids;
  private final JobConfiguration job;
  private final Tally tally;
  private final PathClaim localPaths;

  TaskDispatcher(SessionState session, JobIds ids, JobConfiguration job, Tally tally) {
    this.session = session;
    this.ids = ids;
    this.job = job;
    this.tally = tally;
    this.localPaths = new PathClaim(session);
  }

  void awaitExecutors() throws IOException {
    // These are read after the job has begun. Reading them now turns a bad value into a refusal.
    JobPolicy.from(job.settings());
    job.settings().get(Settings.SYNC);
    session.cancellation().await(session.cluster()::awaitReady);
  }

  /** Also checks that the executors see the input, and every folder that tasks write in. */
  void awaitExecutors(Input input, List<Path> outputs) throws IOException {
    awaitExecutors();
    List<Path> written = new ArrayList<>(outputs);
    input.badRows().ifPresent(folder -> written.add(folder.path()));
    if (session.cluster().sharedPaths().isPresent()
        && S3aCommitters.chosen(job.hadoop(), outputs.get(0))
            .filter(S3aCommitters::stages)
            .isPresent()) {
      written.add(StagingArea.folder(job.hadoop()));
    }
    localPaths.claim(input, written.stream());
  }

  /** Stops checking the paths on executors that join. */
  void release() {
    localPaths.release();
  }

  /**
   * Runs the stage, or the two stages, of a write.
   *
   * @param inputRead runs once every row of the input has been read
   */
  TaskResults write(
      JobSpec.Builder spec,
      Configuration conf,
      Input input,
      FileCommitProtocol protocol,
      WriteJob.CommitListener listener,
      IoRunnable inputRead)
      throws IOException {
    CommitSerializer serializer =
        new CommitSerializer(job.settings(), session.environment().loader());
    spec.setUuid(ids.uuid())
        .setJobTrackerId(ids.trackerId())
        .setProtocol(ByteString.copyFrom(serializer.serialize(protocol)));
    Optional<SavedBadRows> badRows = prepareForBadRows(input, spec);
    describe(conf, input, spec);
    ResultHandler reading =
        (partition, output) -> {
          tally.badRows += output.getBadRows();
          badRows.ifPresent(saved -> saved.accept(partition, output));
          input.typing().sampled().ifPresent(types -> types.add(output.getSurvey().toByteArray()));
        };
    Commits commits = new Commits(serializer, listener);
    try {
      if (spec.getFileWrite().hasShuffle()) {
        writeInTwoStages(spec, conf, input, reading, inputRead, commits);
      } else {
        tally.tasks += input.splits().size();
        ResultHandler both =
            (partition, output) -> {
              reading.accept(partition, output);
              commits.accept(partition, output);
            };
        run(ids.stage(), spec, input.tasks(), input.bytes(), both);
        inputRead.run();
      }
    } finally {
      localPaths.release();
    }
    if (badRows.isPresent()) {
      badRows.get().publish();
    }
    return commits.results();
  }

  private void writeInTwoStages(
      JobSpec.Builder spec,
      Configuration conf,
      Input input,
      ResultHandler reading,
      IoRunnable inputRead,
      Commits commits)
      throws IOException {
    ShuffleSpec shuffle = spec.getFileWrite().getShuffle();
    ShufflePlanner planner =
        new ShufflePlanner(input.splits().size(), shuffle.getTargetFileSize(), job.settings());
    try {
      tally.tasks += input.splits().size();
      run(
          session.nextStage(),
          spec.clone().clearProtocol().setShuffleMap(spec.getFileWrite()),
          input.tasks(),
          input.bytes(),
          (partition, output) -> {
            reading.accept(partition, output);
            planner.accept(partition, output.getMapStatus());
          });
      inputRead.run();
      ShufflePlanner.Stage stage = planner.plan(session.slots());
      spec.clearBadRowsFolder().getInputBuilder().clearSurvey();
      spec.getFileWriteBuilder().getShuffleBuilder().setSizeRatio(stage.sizeRatio());
      tally.tasks += stage.tasks().size();
      run(ids.stage(), spec, stage.tasks(), stage.bytes(), commits);
    } finally {
      removeScratch(new Path(shuffle.getFolder()), conf);
    }
  }

  /**
   * Before the commit or the abort, so that neither finds the folder. Its failure fails neither.
   */
  private static void removeScratch(Path folder, Configuration conf) {
    try {
      folder.getFileSystem(conf).delete(folder, true);
    } catch (IOException | RuntimeException e) {
      Seam.warn(
          "The scratch folder %s remains (%s). Remove it, or run writepath recover --older-than."
              .formatted(Locations.show(folder), Failures.describe(e)));
    }
  }

  /** A survey only reads. It is a job of its own, whose attempts are not the write's. */
  List<byte[]> survey(Input input, SurveySpec survey) throws IOException {
    session.cancellation().await(session.cluster()::awaitReady);
    localPaths.claim(input, Stream.empty());
    List<byte[]> saved = new ArrayList<>();
    JobSpec.Builder spec =
        JobSpec.newBuilder().setUuid(UUID.randomUUID().toString()).setSurvey(survey);
    describe(job.hadoop(), input, spec);
    try {
      run(
          session.nextStage(),
          spec,
          input.tasks(),
          input.bytes(),
          (partition, output) -> saved.add(output.getSurvey().toByteArray()));
    } finally {
      localPaths.release();
    }
    return saved;
  }

  private Optional<SavedBadRows> prepareForBadRows(Input input, JobSpec.Builder spec)
      throws IOException {
    if (input.badRows().isEmpty()) {
      return Optional.empty();
    }
    SavedBadRows saved = new SavedBadRows(input.badRows().get(), ids.uuid(), job.hadoop());
    spec.setBadRowsFolder(saved.staging().toString());
    tally.savedBadRows.add(saved);
    return Optional.of(saved);
  }

  private void describe(Configuration conf, Input input, JobSpec.Builder spec) {
    conf.forEach(entry -> spec.putHadoopConf(entry.getKey(), forExecutors(entry, conf)));
    spec.putAllSettings(job.settings().shareable()).setInput(input.spec());
  }

  private void run(
      int stage, JobSpec.Builder spec, List<TaskSpec> tasks, long bytes, ResultHandler handler)
      throws IOException {
    Map<String, String> size =
        Map.of("tasks", Integer.toString(tasks.size()), "inputBytes", Long.toString(bytes));
    session.events().accept(Event.of(Actor.driver(spec.getUuid()), Step.JOB_PLANNED, size));
    localPaths.tasksBegin();
    session.dispatch(
        spec.getUuid(), () -> session.cluster().run(stage, spec.build(), tasks, handler));
  }

  /** A site's file may take a value from a variable, which only the driver is sure to have. */
  private static String forExecutors(Map.Entry<String, String> setting, Configuration conf) {
    String raw = setting.getValue();
    return raw.contains("${env.") ? conf.substituteCommonVariables(raw) : raw;
  }

  /** Takes in the results of the tasks that write the output. */
  private final class Commits implements ResultHandler {
    private final CommitSerializer serializer;
    private final WriteJob.CommitListener listener;
    private final Map<Integer, TaskCommitMessage> messages = new TreeMap<>();
    private final Set<String> partitions = new HashSet<>();
    private Written written = Written.NOTHING;

    Commits(CommitSerializer serializer, WriteJob.CommitListener listener) {
      this.serializer = serializer;
      this.listener = listener;
    }

    @Override
    public void accept(int partition, TaskOutput output) throws IOException {
      TaskCommitMessage message = serializer.readMessage(output.getCommitMessage().toByteArray());
      messages.put(partition, message);
      Written own = new Written(output.getRows(), output.getFiles(), output.getBytes());
      written = written.plus(own);
      tally.written = tally.written.plus(own);
      partitions.addAll(output.getUpdatedPartitionsList());
      listener.onTaskCommit(message);
    }

    TaskResults results() {
      return new TaskResults(List.copyOf(messages.values()), partitions, written);
    }
  }
}
