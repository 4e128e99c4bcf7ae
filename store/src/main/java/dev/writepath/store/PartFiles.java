package dev.writepath.store;

import java.util.Locale;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Spark's rule for naming the data files of a batch write. */
public final class PartFiles {
  private PartFiles() {}

  /** Such as {@code part-00007-JOB-c000.csv}. Every attempt of a task gets the same. */
  public static String name(TaskAttemptContext task, String jobId, String prefix, String suffix) {
    String basename = task.getConfiguration().get("mapreduce.output.basename", "part");
    int partition = task.getTaskAttemptID().getTaskID().getId();
    return String.format(Locale.ROOT, "%s%s-%05d-%s%s", prefix, basename, partition, jobId, suffix);
  }
}
