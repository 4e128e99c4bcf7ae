package dev.writepath.commit.hadoop;

import static java.util.Objects.requireNonNull;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.FileNameSpec;
import dev.writepath.commit.Guarantees;
import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.store.IoRunnable;
import dev.writepath.store.PartFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Drives the Hadoop {@link OutputCommitter} of the job's output format.
 *
 * <p>Two things are beyond a Hadoop committer, and go through {@link #stagingDir}. A file for a
 * folder outside the output waits there until {@link #commitJob}. And in a dynamic partition
 * overwrite the committer's whole output is that folder, from which {@link #commitJob} replaces the
 * partitions that were written.
 *
 * <p>Hazard: {@link FileOutputCommitter} keeps every job's work in {@code _temporary/0}. So a job
 * deletes the work of another that runs beside it, and publishes that of one that crashed before.
 */
public class HadoopMapReduceCommitProtocol extends FileCommitProtocol implements Serializable {
  private static final long serialVersionUID = 1L;

  private final String jobId;
  private final @Nullable String path;
  private final boolean dynamicPartitionOverwrite;

  // Each process makes its own committer: the driver in setupJob, an attempt in setupTask.
  private transient @Nullable OutputCommitter committer;
  private transient @Nullable AttemptFiles attemptFiles;

  public HadoopMapReduceCommitProtocol(String jobId, @Nullable String path) {
    this(jobId, path, false);
  }

  /**
   * A protocol for one job.
   *
   * @param jobId goes into the names of files and of the staging folder
   * @param path the output; null or no path at all for an output format that writes no files
   */
  public HadoopMapReduceCommitProtocol(
      String jobId, @Nullable String path, boolean dynamicPartitionOverwrite) {
    this.jobId = jobId;
    this.path = path;
    this.dynamicPartitionOverwrite = dynamicPartitionOverwrite;
  }

  @Override
  public Guarantees checkJob(Configuration conf, List<Path> locations) throws IOException {
    if (!hasValidPath()) {
      return Guarantees.NONE;
    }
    CommitterChoice choice = committerChoice(conf, outputPath());
    choice.check(conf, outputPath(), dynamicPartitionOverwrite, locations);
    requireSameFileSystem(outputPath(), locations, conf);
    return new Guarantees(
        /* keepsOldRows= */ false, /* ordersCommits= */ false, choice.hazard(outputPath()));
  }

  @Override
  public void setupJob(JobContext job) throws IOException {
    committer = setupCommitter(HadoopIds.driverContext(job.getConfiguration()));
    committer.setupJob(job);
  }

  @Override
  public void setupTask(TaskAttemptContext task) throws IOException {
    committer = setupCommitter(task);
    committer.setupTask(task);
    attemptFiles = new AttemptFiles();
  }

  @Override
  public String newTaskTempFile(TaskAttemptContext task, Optional<String> dir, FileNameSpec spec)
      throws IOException {
    if (dynamicPartitionOverwrite) {
      attemptFiles()
          .partitions
          .add(
              dir.orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "A dynamic partition overwrite needs partitioned output.")));
    }
    Path work = workDir();
    Path folder = dir.isPresent() ? new Path(work, dir.get()) : work;
    return new Path(folder, getFilename(task, spec)).toString();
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
    String name = getFilename(task, spec);
    // Files for different folders may share a name, and all are staged in one folder.
    String staged = new Path(stagingDir(), UUID.randomUUID() + "-" + name).toString();
    attemptFiles().absolutePathFiles.put(staged, new Path(absoluteDir, name).toString());
    return staged;
  }

  @Deprecated
  @Override
  public String newTaskTempFileAbsPath(TaskAttemptContext task, String absoluteDir, String ext)
      throws IOException {
    FileNameSpec spec = new FileNameSpec("", ext);
    return newTaskTempFileAbsPath(task, absoluteDir, spec);
  }

  /** Hazard: under algorithm 2 this publishes the attempt's files, and no abort takes them back. */
  @Override
  public TaskCommitMessage commitTask(TaskAttemptContext task) throws IOException {
    log().trace("Commit task {}", task.getTaskAttemptID());
    SparkHadoopMapRedUtil.commitTask(committer(), task);
    AttemptFiles files = attemptFiles();
    return new TaskCommitMessage(new StagedFiles(files.absolutePathFiles, files.partitions));
  }

  @Override
  public void abortTask(TaskAttemptContext task) throws IOException {
    cleanUp(task.getTaskAttemptID(), () -> committer().abortTask(task));
    for (String staged : attemptFiles().absolutePathFiles.keySet()) {
      Path file = new Path(staged);
      cleanUp(
          task.getTaskAttemptID(),
          () -> file.getFileSystem(task.getConfiguration()).delete(file, false));
    }
  }

  /** Hazard: this is many renames, and a driver that dies among them leaves part of the output. */
  @Override
  public void commitJob(JobContext job, List<TaskCommitMessage> messages) throws IOException {
    committer().commitJob(job);
    if (!hasValidPath()) {
      return;
    }
    StagedFiles staged = StagedFiles.union(messages);
    StagingFolder staging = stagingFolder(job);
    if (dynamicPartitionOverwrite && !(committer() instanceof FileOutputCommitter)) {
      staging.requirePartitions(staged.partitions(), committer().getClass().getName());
    }
    staging.moveAbsolutePathFiles(staged.absolutePathFiles(), dynamicPartitionOverwrite);
    if (dynamicPartitionOverwrite) {
      staging.replacePartitions(staged.partitions(), outputPath());
    }
    staging.delete();
  }

  @Override
  public void abortJob(JobContext job) throws IOException {
    cleanUp(job.getJobID(), () -> committer().abortJob(job, JobStatus.State.FAILED));
    if (hasValidPath()) {
      cleanUp(job.getJobID(), () -> stagingFolder(job).delete());
    }
  }

  @Override
  public Optional<String> committerName() {
    return Optional.ofNullable(committer).map(chosen -> chosen.getClass().getName());
  }

  /** Makes the Hadoop committer: once on the driver, and once in each attempt. */
  protected OutputCommitter setupCommitter(TaskAttemptContext context) throws IOException {
    try {
      return ReflectionUtils.newInstance(context.getOutputFormatClass(), context.getConfiguration())
          .getOutputCommitter(context);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while making the output committer");
    } catch (ClassNotFoundException e) {
      throw new IOException("Cannot load the job's output format", e);
    }
  }

  /** What {@link #setupCommitter} is going to make. An output format asks Hadoop's factory. */
  CommitterChoice committerChoice(Configuration conf, Path output) {
    return CommitterChoice.ofFactory(conf, output);
  }

  /**
   * A file's name, such as {@code part-00007-JOB-c000.csv}. Every attempt of a task gets the same.
   */
  protected String getFilename(TaskAttemptContext task, FileNameSpec spec) {
    return PartFiles.name(task, jobId, spec.prefix(), spec.suffix());
  }

  /** The folder under which the attempt writes. */
  protected Path workDir() throws IOException {
    // Hazard: with any other kind of committer, even one that has a work path, tasks write straight
    // into the output, and the files of failed attempts stay there.
    Path work = committer() instanceof FileOutputCommitter files ? files.getWorkPath() : null;
    return work != null ? work : committerOutputPath();
  }

  /** The folder that the Hadoop committer commits into. */
  protected final Path committerOutputPath() {
    return dynamicPartitionOverwrite ? stagingDir() : outputPath();
  }

  /** The job's {@linkplain #getStagingDir staging folder}. */
  protected final Path stagingDir() {
    return getStagingDir(outputPath().toString(), jobId);
  }

  /** What {@link #setupCommitter} returned in this process. */
  protected final OutputCommitter committer() {
    return requireNonNull(committer, "Neither setupJob nor setupTask has run");
  }

  private Path outputPath() {
    return new Path(requireNonNull(path, "The job has no output path"));
  }

  private boolean hasValidPath() {
    if (path == null) {
      return false;
    }
    try {
      outputPath();
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private StagingFolder stagingFolder(JobContext job) throws IOException {
    return new StagingFolder(stagingDir(), job.getConfiguration(), log());
  }

  private AttemptFiles attemptFiles() {
    return requireNonNull(attemptFiles, "setupTask has not run");
  }

  /** An abort follows a failure, which a second one must not hide. */
  private void cleanUp(@Nullable Object id, IoRunnable step) {
    try {
      step.run();
    } catch (IOException e) {
      log().warn("Exception while aborting {}", id, e);
    }
  }

  /** What one attempt has staged so far. */
  private static final class AttemptFiles {
    final Map<String, String> absolutePathFiles = new LinkedHashMap<>();
    final Set<String> partitions = new LinkedHashSet<>();
  }
}
