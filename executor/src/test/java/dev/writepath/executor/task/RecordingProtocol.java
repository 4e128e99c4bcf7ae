package dev.writepath.executor.task;

import dev.writepath.commit.FileNameSpec;
import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.commit.hadoop.SQLHadoopMapReduceCommitProtocol;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Spark's default protocol, which notes an attempt's calls and throws in the ones it is told to.
 */
final class RecordingProtocol extends SQLHadoopMapReduceCommitProtocol {
  /** Static, because each attempt calls a copy of the protocol. */
  static final List<String> CALLS = new ArrayList<>();

  private static final long serialVersionUID = 1L;

  private final String failing;

  RecordingProtocol(String output, String failing) {
    super("JOB", output);
    this.failing = failing;
  }

  /** Like many stores, refuses to work for an interrupted thread. */
  static void record(String step, String failing) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException(step + " was interrupted");
    }
    CALLS.add(step);
    failIfNamed(step, failing);
  }

  static void failIfNamed(String step, String failing) throws IOException {
    if (List.of(failing.split(" ")).contains(step)) {
      throw new IOException(step + " broke", new IllegalStateException("disk full"));
    }
  }

  @Override
  public void setupTask(TaskAttemptContext task) throws IOException {
    record("setupTask", failing);
    super.setupTask(task);
  }

  @Override
  public String newTaskTempFile(TaskAttemptContext task, Optional<String> dir, FileNameSpec spec)
      throws IOException {
    record("newTaskTempFile", failing);
    return super.newTaskTempFile(task, dir, spec);
  }

  @Override
  public TaskCommitMessage commitTask(TaskAttemptContext task) throws IOException {
    record("commitTask", failing);
    return super.commitTask(task);
  }

  @Override
  public void abortTask(TaskAttemptContext task) throws IOException {
    record("abortTask", failing);
    super.abortTask(task);
  }
}
