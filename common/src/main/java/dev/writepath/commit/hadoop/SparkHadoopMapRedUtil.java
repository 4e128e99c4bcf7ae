package dev.writepath.commit.hadoop;

import dev.writepath.job.CommitDeniedException;
import dev.writepath.job.TaskContext;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits an attempt through a Hadoop committer, if the driver lets it. */
public final class SparkHadoopMapRedUtil {
  /** Users set it as {@code spark.hadoop.outputCommitCoordination.enabled}. */
  private static final String COORDINATION = "outputCommitCoordination.enabled";

  private static final Logger LOG =
      LoggerFactory.getLogger("org.apache.spark.mapred.SparkHadoopMapRedUtil");

  private SparkHadoopMapRedUtil() {}

  /**
   * Commits the attempt that this thread runs. One with nothing to commit does not ask the driver.
   *
   * <p>Hazard: permission cannot be taken back. An attempt that stalls after getting it may resume
   * when its successor has committed, and replace or delete that one's files.
   *
   * @throws CommitDeniedException if the driver says no; the attempt has then been aborted
   */
  public static void commitTask(OutputCommitter committer, TaskAttemptContext task)
      throws IOException {
    TaskAttemptID id = task.getTaskAttemptID();
    if (!committer.needsTaskCommit(task)) {
      LOG.info("No need to commit output of task because needsTaskCommit=false: {}", id);
      return;
    }
    if (task.getConfiguration().getBoolean(COORDINATION, true)) {
      askDriver(committer, task);
    }
    long start = System.nanoTime();
    try {
      committer.commitTask(task);
    } catch (IOException e) {
      LOG.error("Error committing the output of task: {}", id, e);
      abort(committer, task, e);
      throw e;
    }
    LOG.info(
        "{}: Committed. Elapsed time: {} ms.",
        id,
        TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
  }

  private static void askDriver(OutputCommitter committer, TaskAttemptContext task)
      throws IOException {
    TaskContext context =
        TaskContext.current()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "Only an attempt's own thread can ask the driver for leave to commit."));
    if (!context.canCommit()) {
      LOG.info(
          "{}: Not committed because the driver did not authorize commit", task.getTaskAttemptID());
      CommitDeniedException denial = new CommitDeniedException(context.attempt());
      abort(committer, task, denial);
      throw denial;
    }
  }

  private static void abort(OutputCommitter committer, TaskAttemptContext task, Exception cause) {
    try {
      committer.abortTask(task);
    } catch (IOException e) {
      cause.addSuppressed(e);
    }
  }
}
