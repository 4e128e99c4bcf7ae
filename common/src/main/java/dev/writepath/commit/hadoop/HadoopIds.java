package dev.writepath.commit.hadoop;

import dev.writepath.job.AttemptId;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** The MapReduce ids that Spark makes up for Hadoop's committers, which name folders after them. */
public final class HadoopIds {
  private static final DateTimeFormatter SECOND =
      DateTimeFormatter.ofPattern("yyyyMMddHHmmss", Locale.ROOT);

  private HadoopIds() {}

  /** The middle of a job id: the time, and a random number for jobs that start in one second. */
  public static String newTrackerId() {
    return SECOND.format(LocalDateTime.now(ZoneId.systemDefault()))
        + ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
  }

  /** The context of one attempt of a SQL write, over its own copy of {@code jobConf}. */
  public static TaskAttemptContext taskContext(
      Configuration jobConf, String trackerId, AttemptId attempt) {
    int number = (int) (attempt.taskId() & Integer.MAX_VALUE);
    return contextOver(
        new JobConf(jobConf),
        new TaskAttemptID(trackerId, attempt.stage(), TaskType.MAP, attempt.partition(), number));
  }

  /**
   * Hadoop makes committers only for attempts, so the driver poses as one. Changes {@code conf}.
   */
  static TaskAttemptContext driverContext(Configuration conf) {
    return contextOver(conf, new TaskAttemptID(newTrackerId(), 0, TaskType.MAP, 0, 0));
  }

  /** The context of the attempt {@code id}, whose ids it sets in {@code conf}. */
  public static TaskAttemptContext contextOver(Configuration conf, TaskAttemptID id) {
    conf.set(MRJobConfig.ID, id.getJobID().toString());
    conf.set(MRJobConfig.TASK_ID, id.getTaskID().toString());
    conf.set(MRJobConfig.TASK_ATTEMPT_ID, id.toString());
    conf.setBoolean(MRJobConfig.TASK_ISMAP, true);
    // Spark says 0 here whatever the partition is.
    conf.setInt(MRJobConfig.TASK_PARTITION, 0);
    return new TaskAttemptContextImpl(conf, id);
  }
}
