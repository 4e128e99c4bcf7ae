package dev.writepath.it.calls;

import static org.awaitility.Awaitility.await;

import dev.writepath.commit.FileNameSpec;
import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.commit.hadoop.SQLHadoopMapReduceCommitProtocol;
import dev.writepath.job.TaskContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Writes each call that it gets to a file, in the form of Spark's recorded traces. */
public final class TracingProtocol extends SQLHadoopMapReduceCommitProtocol {
  static final String TRACE_FILE = "trace.file";
  static final String THROW_IN = "trace.throwIn";

  private static final long serialVersionUID = 1L;
  private static final List<String> SHOWN_KEYS =
      List.of(
          "mapreduce.job.id",
          "mapreduce.task.id",
          "mapreduce.task.attempt.id",
          "mapreduce.task.ismap",
          "mapreduce.task.partition",
          "mapreduce.output.fileoutputformat.outputdir",
          "mapreduce.job.outputformat.class",
          "mapreduce.fileoutputcommitter.algorithm.version",
          "spark.sql.sources.writeJobUUID",
          "spark.sql.sources.outputCommitterClass");

  private final String traceFile;

  public TracingProtocol(String jobId, String path, boolean dynamic) throws IOException {
    super(jobId, path, dynamic);
    traceFile = new Path(path).toUri().getPath() + ".trace";
    log("new(jobId=%s, path=%s, dynamicPartitionOverwrite=%s)".formatted(jobId, path, dynamic));
  }

  @Override
  public boolean deleteWithJob(FileSystem fs, Path path, boolean recursive) throws IOException {
    log("deleteWithJob(%s, recursive=%s)".formatted(path, recursive));
    return super.deleteWithJob(fs, path, recursive);
  }

  @Override
  public void setupJob(JobContext job) throws IOException {
    log("setupJob(getJobID=" + job.getJobID() + ")");
    throwIfAsked(job, "setupJob");
    super.setupJob(job);
    logConf(job);
  }

  @Override
  public void setupTask(TaskAttemptContext task) throws IOException {
    int partition = task.getTaskAttemptID().getTaskID().getId();
    // As in the recording, a task waits until the driver has seen the one before.
    await()
        .until(() -> partition == 0 || Files.readString(file(traceFile)).contains("onTaskCommit"));
    log("setupTask(" + task.getTaskAttemptID() + ")");
    super.setupTask(task);
    if (partition == 1) {
      logConf(task);
    }
  }

  @Override
  public String newTaskTempFile(TaskAttemptContext task, Optional<String> dir, FileNameSpec spec)
      throws IOException {
    String shown = dir.map(name -> "Some(" + name + ")").orElse("None");
    return logFile("newTaskTempFile", shown, spec, super.newTaskTempFile(task, dir, spec));
  }

  @Override
  public String newTaskTempFileAbsPath(TaskAttemptContext task, String dir, FileNameSpec spec)
      throws IOException {
    return logFile(
        "newTaskTempFileAbsPath", dir, spec, super.newTaskTempFileAbsPath(task, dir, spec));
  }

  @Override
  public TaskCommitMessage commitTask(TaskAttemptContext task) throws IOException {
    TaskCommitMessage message = super.commitTask(task);
    log("commitTask(" + task.getTaskAttemptID() + ") -> " + message.obj());
    throwIfAsked(task, "commitTask " + TaskContext.current().orElseThrow().attempt());
    return message;
  }

  @Override
  public void abortTask(TaskAttemptContext task) throws IOException {
    log("abortTask(" + task.getTaskAttemptID() + ")");
    super.abortTask(task);
  }

  @Override
  public void onTaskCommit(TaskCommitMessage message) {
    log("onTaskCommit(" + message.obj() + ")");
  }

  @Override
  public void commitJob(JobContext job, List<TaskCommitMessage> messages) throws IOException {
    log("commitJob(" + messages.size() + " messages)");
    throwIfAsked(job, "commitJob");
    super.commitJob(job, messages);
  }

  @Override
  public void abortJob(JobContext job) throws IOException {
    log("abortJob()");
    super.abortJob(job);
  }

  static void log(String traceFile, String call) {
    String side = TaskContext.current().map(task -> "task " + task.attempt()).orElse("driver");
    append(traceFile, "%-9s %s".formatted(side, call));
  }

  private void log(String call) {
    log(traceFile, call);
  }

  private String logFile(String method, String dir, FileNameSpec spec, String file) {
    log(
        "%s(dir=%s, prefix=\"%s\", suffix=\"%s\") -> %s"
            .formatted(method, dir, spec.prefix(), spec.suffix(), file));
    return file;
  }

  private void logConf(JobContext context) {
    for (String key : SHOWN_KEYS) {
      append(traceFile, "            conf " + key + " = " + context.getConfiguration().get(key));
    }
  }

  private void throwIfAsked(JobContext context, String call) {
    if (call.equals(context.getConfiguration().get(THROW_IN))) {
      log("(that call throws)");
      throw new IllegalStateException("planned");
    }
  }

  private static void append(String traceFile, String line) {
    try {
      Files.write(
          file(traceFile), List.of(line), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static java.nio.file.Path file(String name) {
    return java.nio.file.Path.of(name);
  }
}
