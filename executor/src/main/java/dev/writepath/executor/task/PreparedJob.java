package dev.writepath.executor.task;

import com.google.protobuf.ByteString;
import dev.writepath.commit.CommitSerializer;
import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.ObservedCommitProtocol;
import dev.writepath.commit.hadoop.HadoopIds;
import dev.writepath.commit.table.DelayedCommitProtocol;
import dev.writepath.data.StructType;
import dev.writepath.executor.writer.WriteAttempt;
import dev.writepath.executor.writer.WriteJobDescription;
import dev.writepath.executor.writer.WriteTaskResult;
import dev.writepath.format.BadRow;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.TypeSurvey;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Options;
import dev.writepath.job.Secrets;
import dev.writepath.job.Settings;
import dev.writepath.job.TaskContext;
import dev.writepath.layout.FileScan;
import dev.writepath.layout.Projection;
import dev.writepath.proto.FileWriteSpec;
import dev.writepath.proto.InputSpec;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.ProjectedColumn;
import dev.writepath.proto.Split;
import dev.writepath.proto.SurveySpec;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import dev.writepath.store.Kerberos;
import dev.writepath.store.Schemes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLoggerFactory;

/** The parts of a job that every flow has, decoded once. Many attempts use it at the same time. */
final class PreparedJob {
  private final Settings settings;
  private final Configuration conf = new Configuration(false);
  private final CommitSerializer serializer;
  private final byte[] protocol;
  private final String trackerId;
  private final FileScan scan;
  private final Optional<SurveySpec> survey;
  private final Optional<Path> badRowsFolder;

  PreparedJob(JobSpec spec) {
    settings = Settings.of(spec.getSettingsMap());
    spec.getHadoopConfMap().forEach(conf::set);
    prepareStores(spec);
    serializer = new CommitSerializer(settings, conf.getClassLoader());
    protocol = spec.getProtocol().toByteArray();
    trackerId = spec.getJobTrackerId();
    badRowsFolder =
        Optional.of(spec.getBadRowsFolder()).filter(name -> !name.isEmpty()).map(Path::new);
    InputSpec input = spec.getInput();
    survey = input.hasSurvey() ? Optional.of(input.getSurvey()) : Optional.empty();
    scan =
        new FileScan(
            input.getFormat(),
            StructType.parse(input.getSchema()),
            StructType.parse(input.getPartitionSchema()),
            decode(input.getProjectionList()));
  }

  private static Optional<Projection> decode(List<ProjectedColumn> columns) {
    return columns.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Projection(
                columns.stream().map(ProjectedColumn::getIndex).toList(),
                columns.stream().map(ProjectedColumn::getName).toList()));
  }

  private void prepareStores(JobSpec spec) {
    // Only the executor's own log needs redacting. The driver redacts everything else it reports.
    if (!(LoggerFactory.getILoggerFactory() instanceof NOPLoggerFactory)) {
      Secrets.remember(spec.getHadoopConfMap().entrySet());
    }
    Schemes.discover();
    try {
      Kerberos.logInIfRequired(conf);
    } catch (IOException e) {
      throw new UncheckedIOException("This executor cannot log in", e);
    }
  }

  TypeSurvey newSurvey(SurveySpec spec) {
    FormatContext shared = formatContext(Options.of(spec.getOptionsMap()));
    return scan.newSurvey(StructType.parse(spec.getFixedColumns()), shared).orElseThrow();
  }

  Configuration conf() {
    return conf;
  }

  StructType inputSchema() {
    return scan.schema();
  }

  boolean isCaseSensitive() {
    return settings.get(Settings.CASE_SENSITIVE);
  }

  WriteJobDescription describe(FileWriteSpec write) {
    return WriteJobDescription.of(
        write, inputSchema(), formatContext(Options.of(write.getOptionsMap())));
  }

  FormatContext formatContext(Options options) {
    return new FormatContext(options, settings, conf);
  }

  FormatContext formatContext(FileSplit split, Optional<BadRow.Sink> badRows) {
    return new FormatContext(split.options(), settings, conf, badRows);
  }

  /** How a flow makes up Hadoop's ids for an attempt. */
  @FunctionalInterface
  interface HadoopContexts {
    TaskAttemptContext create(Configuration jobConf, String trackerId, AttemptId attempt);
  }

  /** Gives an attempt its own copy of the protocol, and its Hadoop ids. */
  WriteAttempt newAttempt(TaskContext context, HadoopContexts contexts) throws IOException {
    FileCommitProtocol own = serializer.readProtocol(protocol);
    return new WriteAttempt(
        new ObservedCommitProtocol(own),
        contexts.create(conf, trackerId, context.attempt()),
        context,
        own instanceof DelayedCommitProtocol table ? Optional.of(table) : Optional.empty());
  }

  /** Hadoop's view of an attempt that has no protocol. */
  TaskAttemptContext hadoopContext(TaskContext context) {
    return HadoopIds.taskContext(conf, trackerId, context.attempt());
  }

  /** The task's rows. No file is opened before they are asked for. */
  TaskInput input(TaskSpec task, TaskContext context) {
    Optional<BadRowFile> badRows =
        badRowsFolder.map(folder -> new BadRowFile(folder, context.attempt(), conf));
    Optional<TypeSurvey> evidence = survey.map(this::newSurvey);
    TaskInput.Opener opener =
        split -> {
          FormatContext own = formatContext(split, badRows.map(file -> file));
          return evidence.isPresent()
              ? scan.open(split, own, evidence.get())
              : scan.open(split, own);
        };
    return new TaskInput(splitsOf(task), opener, badRows, evidence, conf, context);
  }

  static List<FileSplit> splitsOf(TaskSpec task) {
    return task.getSplitsList().stream().map(PreparedJob::decode).toList();
  }

  TaskOutput encode(WriteTaskResult result, TaskInput input) throws IOException {
    return input
        .describe()
        .setCommitMessage(ByteString.copyFrom(serializer.serialize(result.message())))
        .setRows(result.rows())
        .setFiles(result.files())
        .setBytes(result.bytes())
        .addAllUpdatedPartitions(result.updatedPartitions())
        .build();
  }

  private static FileSplit decode(Split split) {
    return new FileSplit(
        new Path(split.getPath()),
        split.getFileLength(),
        split.getStart(),
        split.getLength(),
        Options.of(split.getOptionsMap()));
  }
}
