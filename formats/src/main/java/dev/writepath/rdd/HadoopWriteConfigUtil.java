package dev.writepath.rdd;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.job.AttemptId;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** One of Hadoop's two APIs. Stateless: all that it needs is in the job's configuration. */
public interface HadoopWriteConfigUtil {
  static HadoopWriteConfigUtil of(boolean oldApi) {
    return oldApi ? new HadoopMapRedWriteConfigUtil() : new HadoopMapReduceWriteConfigUtil();
  }

  /**
   * Driver: names the job's output format.
   *
   * @param format {@code text}, {@code sequence}, or the name of a class
   */
  void setOutputFormat(JobConf conf, String format);

  /** Driver: has the job use a committer of the user's in place of the usual one. */
  void setCommitter(JobConf conf, String className);

  /** Driver: lets the output format refuse the job, as it does if the output exists. */
  void assertConf(JobContext job) throws IOException;

  /** Driver: the protocol that drives this API's committers. */
  Class<? extends FileCommitProtocol> protocolClass();

  JobContext createJobContext(JobConf conf, String trackerId, int jobNumber);

  TaskAttemptContext createTaskAttemptContext(
      Configuration conf, String trackerId, AttemptId attempt);

  /** Executor: opens the attempt's output, under whatever name the format gives it. */
  PairWriter initWriter(TaskAttemptContext task) throws IOException, InterruptedException;

  /** The {@code RecordWriter} of either API. */
  interface PairWriter {
    void write(@Nullable Object key, @Nullable Object value)
        throws IOException, InterruptedException;

    void close() throws IOException, InterruptedException;

    /** Where the attempt's files are until it commits, if the format writes files. */
    Optional<Path> workFolder() throws IOException;
  }
}
