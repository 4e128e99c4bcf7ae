package dev.writepath.commit.stream;

import static java.util.Objects.requireNonNull;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.FileNameSpec;
import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.store.Durability;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Commits one batch of a stream. Tasks write at the final path under fresh names, nothing is
 * renamed, and the job commit logs the names that the accepted attempts reported.
 */
public class ManifestFileCommitProtocol extends FileCommitProtocol implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String path;
  private @Nullable FileMark mark;

  // Used on the driver.
  private transient @Nullable FileStreamSinkLog fileLog;
  private transient @Nullable List<Path> pendingFiles;
  private transient @Nullable Durability durability;

  // Used in a task attempt.
  private transient @Nullable List<Path> addedFiles;

  public ManifestFileCommitProtocol(String jobId, String path) {
    this.path = path;
  }

  /** Driver: names the log and the batch, before {@link #setupJob}. */
  public void setupManifestOptions(FileStreamSinkLog fileLog, FileMark batch) {
    this.fileLog = fileLog;
    this.mark = batch;
  }

  @Override
  public boolean isDurable() {
    return true;
  }

  @Override
  public void setupJob(JobContext job) throws IOException {
    if (fileLog == null) {
      throw Condition.INVALID_ARGUMENT.error(
          "ManifestFileCommitProtocol commits only the batches of a stream. Choose another protocol.");
    }
    fileLog.create();
    pendingFiles = new ArrayList<>();
    durability = Durability.of(job.getConfiguration());
  }

  @Override
  public void setupTask(TaskAttemptContext task) {
    addedFiles = new ArrayList<>();
  }

  @Override
  public String newTaskTempFile(TaskAttemptContext task, Optional<String> dir, FileNameSpec spec) {
    String name =
        String.format(
            Locale.ROOT,
            "%spart-%05d-%s%s",
            spec.prefix(),
            task.getTaskAttemptID().getTaskID().getId(),
            requireNonNull(mark).newUuid(),
            spec.suffix());
    Path file = new Path(dir.map(folder -> new Path(path, folder)).orElse(new Path(path)), name);
    requireNonNull(addedFiles).add(file);
    return file.toString();
  }

  @Override
  public String newTaskTempFileAbsPath(
      TaskAttemptContext task, String absoluteDir, FileNameSpec spec) {
    throw Condition.UNSUPPORTED_FEATURE.error(
        "A stream cannot write files outside its output folder.");
  }

  /** Needs no leave from the driver, which logs the files of only one attempt per task. */
  @Override
  public TaskCommitMessage commitTask(TaskAttemptContext task) throws IOException {
    FileSystem fs = fileSystem(task);
    List<SinkFileStatus> statuses = new ArrayList<>();
    for (Path file : requireNonNull(addedFiles)) {
      statuses.add(SinkFileStatus.of(fs.getFileStatus(file)));
    }
    return new TaskCommitMessage(new Manifest(statuses));
  }

  @Override
  public void abortTask(TaskAttemptContext task) throws IOException {
    delete(task, addedFiles);
  }

  @Override
  public void onTaskCommit(TaskCommitMessage message) throws IOException {
    List<Path> files = pathsOf(message.payload(Manifest.class).files());
    requireNonNull(pendingFiles).addAll(files);
    requireNonNull(durability).start(files);
  }

  @Override
  public void commitJob(JobContext job, List<TaskCommitMessage> messages) throws IOException {
    List<SinkFileStatus> files =
        messages.stream().flatMap(one -> one.payload(Manifest.class).files().stream()).toList();
    List<Path> needed = new ArrayList<>(pathsOf(files));
    // The log's folder must survive a power cut too, even if the batch has no files.
    needed.add(requireNonNull(fileLog).folder());
    requireNonNull(durability).syncFiles(needed);
    // A put that throws may still have taken effect, so from here on an abort deletes nothing.
    pendingFiles = null;
    long batchId = requireNonNull(mark).batchId();
    if (!requireNonNull(fileLog).add(batchId, files)) {
      throw Condition.CONCURRENT_QUERY.error(
          "Another stream committed batch %d to %s first. Run only one stream per output.",
          batchId, Locations.show(new Path(path)));
    }
    log().info("Committed batch {}", batchId);
  }

  @Override
  public void abortJob(JobContext job) throws IOException {
    requireNonNull(durability).cancel();
    delete(job, pendingFiles);
  }

  private static List<Path> pathsOf(List<SinkFileStatus> files) {
    return files.stream().map(SinkFileStatus::file).toList();
  }

  private void delete(JobContext context, @Nullable List<Path> files) throws IOException {
    if (files != null) {
      FileSystem fs = fileSystem(context);
      for (Path file : files) {
        fs.delete(file, false);
      }
    }
  }

  private FileSystem fileSystem(JobContext context) throws IOException {
    return new Path(path).getFileSystem(context.getConfiguration());
  }

  /** The files of one attempt. */
  private record Manifest(List<SinkFileStatus> files) implements Serializable {}
}
