package dev.writepath.commit;

import dev.writepath.event.Call;
import dev.writepath.event.Seam;
import dev.writepath.event.Step;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Passes each call to a protocol through the {@link Seam}. It is not serializable: a flow sends the
 * real protocol, and each side wraps its own copy.
 */
public final class ObservedCommitProtocol extends FileCommitProtocol {
  // The names of a call's arguments, beside Call.PATH and Call.MESSAGE.
  public static final String RECURSIVE = "recursive";
  public static final String ATTEMPT = "attempt";
  public static final String DIR = "dir";
  public static final String PREFIX = "prefix";
  public static final String SUFFIX = "suffix";
  public static final String MESSAGES = "messages";

  private final FileCommitProtocol delegate;

  public ObservedCommitProtocol(FileCommitProtocol delegate) {
    this.delegate = delegate;
  }

  @Override
  public Guarantees checkJob(Configuration conf, List<Path> locations) throws IOException {
    return delegate.checkJob(conf, locations);
  }

  @Override
  public boolean isDurable() {
    return delegate.isDurable();
  }

  @Override
  public void commitOnlyIf(Precondition precondition) {
    delegate.commitOnlyIf(precondition);
  }

  @Override
  public boolean deleteWithJob(FileSystem fs, Path path, boolean recursive) throws IOException {
    return Seam.call(
        Step.DELETE_WITH_JOB,
        Map.of(Call.PATH, path.toString(), RECURSIVE, Boolean.toString(recursive)),
        () -> delegate.deleteWithJob(fs, path, recursive));
  }

  @Override
  public void setupJob(JobContext job) throws IOException {
    Seam.run(Step.SETUP_JOB, Map.of(), () -> delegate.setupJob(job));
  }

  @Override
  public void setupTask(TaskAttemptContext task) throws IOException {
    Seam.run(Step.SETUP_TASK, attempt(task), () -> delegate.setupTask(task));
  }

  @Override
  public String newTaskTempFile(TaskAttemptContext task, Optional<String> dir, FileNameSpec spec)
      throws IOException {
    return Seam.call(
        Step.NEW_TASK_TEMP_FILE, file(dir, spec), () -> delegate.newTaskTempFile(task, dir, spec));
  }

  @Deprecated
  @Override
  public String newTaskTempFile(TaskAttemptContext task, Optional<String> dir, String ext)
      throws IOException {
    FileNameSpec spec = new FileNameSpec("", ext);
    return newTaskTempFile(task, dir, spec);
  }

  @Override
  public String newTaskTempFileAbsPath(
      TaskAttemptContext task, String absoluteDir, FileNameSpec spec) throws IOException {
    return Seam.call(
        Step.NEW_TASK_TEMP_FILE_ABS_PATH,
        file(Optional.of(absoluteDir), spec),
        () -> delegate.newTaskTempFileAbsPath(task, absoluteDir, spec));
  }

  @Deprecated
  @Override
  public String newTaskTempFileAbsPath(TaskAttemptContext task, String absoluteDir, String ext)
      throws IOException {
    FileNameSpec spec = new FileNameSpec("", ext);
    return newTaskTempFileAbsPath(task, absoluteDir, spec);
  }

  @Override
  public TaskCommitMessage commitTask(TaskAttemptContext task) throws IOException {
    return Seam.call(Step.COMMIT_TASK, attempt(task), () -> delegate.commitTask(task));
  }

  @Override
  public void abortTask(TaskAttemptContext task) throws IOException {
    Seam.run(Step.ABORT_TASK, attempt(task), () -> delegate.abortTask(task));
  }

  @Override
  public void onTaskCommit(TaskCommitMessage message) throws IOException {
    Seam.run(
        Step.ON_TASK_COMMIT,
        Map.of(Call.MESSAGE, message.toString()),
        () -> delegate.onTaskCommit(message));
  }

  @Override
  public void commitJob(JobContext job, List<TaskCommitMessage> messages) throws IOException {
    Seam.run(
        Step.COMMIT_JOB,
        Map.of(MESSAGES, Integer.toString(messages.size())),
        () -> delegate.commitJob(job, messages));
  }

  @Override
  public void abortJob(JobContext job) throws IOException {
    Seam.run(Step.ABORT_JOB, Map.of(), () -> delegate.abortJob(job));
  }

  @Override
  public Optional<String> committerName() {
    return delegate.committerName();
  }

  private static Map<String, String> attempt(TaskAttemptContext task) {
    return Map.of(ATTEMPT, task.getTaskAttemptID().toString());
  }

  private static Map<String, String> file(Optional<String> dir, FileNameSpec spec) {
    return dir.isPresent()
        ? Map.of(DIR, dir.get(), PREFIX, spec.prefix(), SUFFIX, spec.suffix())
        : Map.of(PREFIX, spec.prefix(), SUFFIX, spec.suffix());
  }
}
