package dev.writepath.store;

import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Spark's rule for naming the data files of a batch write. */
public final class PartFiles {
  private static final int DIGITS = 5;

  private PartFiles() {}

  /** Such as {@code part-00007-JOB-c000.csv}. Every attempt of a task gets the same. */
  public static String name(TaskAttemptContext task, String jobId, String prefix, String suffix) {
    String basename = task.getConfiguration().get("mapreduce.output.basename", "part");
    int partition = task.getTaskAttemptID().getTaskID().getId();
    // String.format takes as long as encoding a thousand rows.
    String number = Integer.toString(partition);
    String padded = "0".repeat(Math.max(0, DIGITS - number.length())).concat(number);
    return String.join("-", prefix.concat(basename), padded, jobId.concat(suffix));
  }
}
