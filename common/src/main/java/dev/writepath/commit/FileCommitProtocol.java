package dev.writepath.commit;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Decides where tasks write their files, and how those files become the job's output.
 *
 * <p>The driver constructs one instance per job and calls {@link #setupJob}. It then serializes the
 * instance, so an implementation must be {@link Serializable}, and each task attempt works on a
 * copy of its own:
 *
 * <pre>
 * driver    [deleteWithJob]  setupJob            onTaskCommit ...  commitJob | abortJob
 * attempt                      setupTask  newTaskTempFile ...  commitTask | abortTask
 * </pre>
 *
 * <p>A task may be attempted several times, even at once, and a process may die between any two
 * calls. {@link #commitJob} gets exactly one message per task.
 */
public abstract class FileCommitProtocol {
  /** Driver: an overwrite clears its target, before {@link #setupJob}. By default, at once. */
  public boolean deleteWithJob(FileSystem fs, Path path, boolean recursive) throws IOException {
    return fs.delete(path, recursive);
  }

  /** Driver: once, before any task. If this throws, {@link #abortJob} is not called. */
  public abstract void setupJob(JobContext job) throws IOException;

  /** Executor: first in every attempt. If this throws, {@link #abortTask} is not called. */
  public abstract void setupTask(TaskAttemptContext task) throws IOException;

  /**
   * Executor: names a new file for the attempt to write. Override this or its deprecated twin.
   *
   * @param dir the partition folder under the output, such as {@code year=2024/month=1}
   * @param spec differs between the files that one attempt puts in one folder
   * @return the file's full path
   */
  public String newTaskTempFile(TaskAttemptContext task, Optional<String> dir, FileNameSpec spec)
      throws IOException {
    return newTaskTempFile(task, dir, suffixOnly(spec, "newTaskTempFile"));
  }

  /**
   * Executor: names a new file whose name ends in {@code ext}.
   *
   * @deprecated Use the form that takes a {@link FileNameSpec}.
   */
  @Deprecated
  public String newTaskTempFile(TaskAttemptContext task, Optional<String> dir, String ext)
      throws IOException {
    throw notImplemented("newTaskTempFile");
  }

  /** Executor: names a new file that must end up in {@code absoluteDir}, outside the output. */
  public String newTaskTempFileAbsPath(
      TaskAttemptContext task, String absoluteDir, FileNameSpec spec) throws IOException {
    return newTaskTempFileAbsPath(task, absoluteDir, suffixOnly(spec, "newTaskTempFileAbsPath"));
  }

  /**
   * Executor: names a new file for {@code absoluteDir} whose name ends in {@code ext}.
   *
   * @deprecated Use the form that takes a {@link FileNameSpec}.
   */
  @Deprecated
  public String newTaskTempFileAbsPath(TaskAttemptContext task, String absoluteDir, String ext)
      throws IOException {
    throw notImplemented("newTaskTempFileAbsPath");
  }

  /** Executor: after the attempt's files are closed. The message goes to the driver. */
  public abstract TaskCommitMessage commitTask(TaskAttemptContext task) throws IOException;

  /** Executor: writing or committing the attempt failed. An executor that dies never calls it. */
  public abstract void abortTask(TaskAttemptContext task) throws IOException;

  /** Driver: as each task's accepted result arrives. The job may still be aborted. */
  public void onTaskCommit(TaskCommitMessage message) throws IOException {}

  /** Driver: every task has succeeded. The messages are in task order. */
  public abstract void commitJob(JobContext job, List<TaskCommitMessage> messages)
      throws IOException;

  /** Driver: a task failed for good, or {@link #commitJob} threw. */
  public abstract void abortJob(JobContext job) throws IOException;

  private String suffixOnly(FileNameSpec spec, String method) {
    if (!spec.prefix().isEmpty()) {
      throw notImplemented(method + " with a file name prefix");
    }
    return spec.suffix();
  }

  private UnsupportedOperationException notImplemented(String what) {
    return new UnsupportedOperationException(getClass().getName() + " does not implement " + what);
  }
}
