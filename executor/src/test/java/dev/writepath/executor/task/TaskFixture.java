package dev.writepath.executor.task;

import com.google.protobuf.ByteString;
import dev.writepath.commit.CommitSerializer;
import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.data.StructType;
import dev.writepath.job.Settings;
import dev.writepath.job.TaskContext;
import dev.writepath.proto.FileWriteSpec;
import dev.writepath.proto.InputSpec;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.PartitionColumn;
import dev.writepath.proto.Split;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import dev.writepath.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Plays the driver of one job over Hadoop's real {@code FileOutputCommitter}. */
final class TaskFixture {
  private final Settings settings =
      Settings.of(
          Map.of(FileCommitProtocol.PROTOCOL_CLASS.key(), RecordingProtocol.class.getName()));
  private final CommitSerializer serializer =
      new CommitSerializer(settings, getClass().getClassLoader());
  private final List<TaskCommitMessage> messages = new ArrayList<>();
  private final Path output;
  private final Job job;
  private final FileCommitProtocol protocol;
  private final TaskRunner runner;

  /**
   * The option {@code fail} names the steps, of the protocol or of a file, that throw. Options
   * serve as settings too.
   */
  TaskFixture(Path output, String schema, Map<String, String> options, String... partitionBy)
      throws IOException {
    this.output = output;
    Configuration conf = new Configuration(false);
    Stores.configure(conf);
    conf.setInt("mapreduce.fileoutputcommitter.algorithm.version", 1);
    job = Job.getInstance(conf);
    job.getConfiguration().set(FileOutputFormat.OUTDIR, "file:" + output);
    protocol = new RecordingProtocol("file:" + output, options.getOrDefault("fail", ""));
    protocol.setupJob(job);

    FileWriteSpec.Builder write =
        FileWriteSpec.newBuilder()
            .setOutput("OUT")
            .setFormat(ListFormat.class.getName())
            .putAllOptions(options);
    for (String name : partitionBy) {
      int index = StructType.parse(schema).indexOf(name, false).orElseThrow();
      write.addPartitionColumns(PartitionColumn.newBuilder().setIndex(index).setName(name));
    }
    JobSpec.Builder spec =
        JobSpec.newBuilder()
            .putAllSettings(settings.with(options).asMap())
            .setProtocol(ByteString.copyFrom(serializer.serialize(protocol)))
            .setJobTrackerId("TRACKER")
            .setInput(
                InputSpec.newBuilder().setFormat(ScriptedSource.class.getName()).setSchema(schema))
            .setFileWrite(write);
    job.getConfiguration().forEach(entry -> spec.putHadoopConf(entry.getKey(), entry.getValue()));
    runner = WriteTasks.prepare(spec.build());
  }

  /** Runs an attempt with one split of 100 bytes for each {@link ScriptedSource} script. */
  TaskOutput run(TaskContext context, String... scripts) throws IOException {
    RecordingProtocol.CALLS.clear();
    TaskSpec.Builder task = TaskSpec.newBuilder();
    for (String script : scripts) {
      task.addSplits(
          Split.newBuilder()
              .setPath("/in/" + task.getSplitsCount())
              .setLength(100)
              .putOptions("script", script));
    }
    TaskOutput result = context.runAsCurrent(() -> runner.run(task.build(), context));
    messages.add(serializer.readMessage(result.getCommitMessage().toByteArray()));
    return result;
  }

  /** Commits the job, and returns its {@link #dataFiles}. */
  Map<String, String> commit() throws IOException {
    protocol.commitJob(job, messages);
    return dataFiles();
  }

  /** The text of each data file under the output, committed or not. */
  Map<String, String> dataFiles() throws IOException {
    Map<String, String> texts = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(output)) {
      for (Path file : paths.filter(path -> path.toString().endsWith(".list")).toList()) {
        texts.put(output.relativize(file).toString(), Files.readString(file));
      }
    }
    return texts;
  }
}
