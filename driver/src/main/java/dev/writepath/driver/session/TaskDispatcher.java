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
import dev.writepath.event.Actor;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteResult.Written;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.SurveySpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

  TaskResults write(
      JobSpec.Builder spec,
      Configuration conf,
      Input input,
      FileCommitProtocol protocol,
      WriteJob.CommitListener listener)
      throws IOException {
    CommitSerializer serializer =
        new CommitSerializer(job.settings(), session.environment().loader());
    spec.setUuid(ids.uuid())
        .setJobTrackerId(ids.trackerId())
        .setProtocol(ByteString.copyFrom(serializer.serialize(protocol)));
    Optional<SavedBadRows> badRows = prepareForBadRows(input, spec);
    TaskCommitMessage[] messages = new TaskCommitMessage[input.splits().size()];
    Set<String> partitions = new HashSet<>();
    tally.tasks += messages.length;
    run(
        ids.stage(),
        spec,
        conf,
        input,
        (partition, output) -> {
          messages[partition] = serializer.readMessage(output.getCommitMessage().toByteArray());
          tally.written =
              tally.written.plus(
                  new Written(output.getRows(), output.getFiles(), output.getBytes()));
          tally.badRows += output.getBadRows();
          partitions.addAll(output.getUpdatedPartitionsList());
          badRows.ifPresent(saved -> saved.accept(partition, output));
          input.typing().sampled().ifPresent(types -> types.add(output.getSurvey().toByteArray()));
          listener.onTaskCommit(messages[partition]);
        });
    if (badRows.isPresent()) {
      badRows.get().publish();
    }
    return new TaskResults(List.of(messages), partitions);
  }

  /** A survey only reads. It is a job of its own, whose attempts are not the write's. */
  List<byte[]> survey(Input input, SurveySpec survey) throws IOException {
    session.cancellation().await(session.cluster()::awaitReady);
    localPaths.claim(input, Stream.empty());
    List<byte[]> saved = new ArrayList<>();
    JobSpec.Builder spec =
        JobSpec.newBuilder().setUuid(UUID.randomUUID().toString()).setSurvey(survey);
    run(
        session.nextStage(),
        spec,
        job.hadoop(),
        input,
        (partition, output) -> saved.add(output.getSurvey().toByteArray()));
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

  private void run(
      int stage, JobSpec.Builder spec, Configuration conf, Input input, ResultHandler handler)
      throws IOException {
    Map<String, String> size =
        Map.of(
            "tasks",
            Integer.toString(input.splits().size()),
            "inputBytes",
            Long.toString(input.bytes()));
    session.events().accept(Event.of(Actor.driver(spec.getUuid()), Step.JOB_PLANNED, size));
    conf.forEach(entry -> spec.putHadoopConf(entry.getKey(), forExecutors(entry, conf)));
    spec.putAllSettings(job.settings().shareable()).setInput(input.spec());
    localPaths.tasksBegin();
    try {
      session
          .cancellation()
          .await(() -> session.cluster().run(stage, spec.build(), input.tasks(), handler));
    } finally {
      localPaths.release();
    }
  }

  /** A site's file may take a value from a variable, which only the driver is sure to have. */
  private static String forExecutors(Map.Entry<String, String> setting, Configuration conf) {
    String raw = setting.getValue();
    return raw.contains("${env.") ? conf.substituteCommonVariables(raw) : raw;
  }
}
