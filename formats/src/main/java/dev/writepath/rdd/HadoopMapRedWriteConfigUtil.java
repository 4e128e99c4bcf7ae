package dev.writepath.rdd;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.hadoop.HadoopIds;
import dev.writepath.commit.hadoop.HadoopMapRedCommitProtocol;
import dev.writepath.job.AttemptId;
import dev.writepath.rdd.HadoopWriteConfigUtil.PairWriter;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.OutputCommitter;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/** The old API, {@code org.apache.hadoop.mapred}: {@code saveAsHadoopDataset}. */
final class HadoopMapRedWriteConfigUtil implements HadoopWriteConfigUtil {
  @Override
  public void setOutputFormat(JobConf conf, String format) {
    conf.setOutputFormat(
        switch (format.toLowerCase(Locale.ROOT)) {
          case "text" -> TextOutputFormat.class;
          case "sequence" -> SequenceFileOutputFormat.class;
          default -> HadoopClasses.loadFormat(conf, format, OutputFormat.class);
        });
  }

  @Override
  public void setCommitter(JobConf conf, String className) {
    conf.setOutputCommitter(HadoopClasses.loadCommitter(conf, className, OutputCommitter.class));
  }

  @Override
  public void assertConf(JobContext job) throws IOException {
    JobConf conf = (JobConf) job.getConfiguration();
    conf.getOutputFormat().checkOutputSpecs(outputStore(conf), conf);
  }

  @Override
  public Class<? extends FileCommitProtocol> protocolClass() {
    return HadoopMapRedCommitProtocol.class;
  }

  @Override
  public JobContext createJobContext(JobConf conf, String trackerId, int jobNumber) {
    return new JobContextImpl(conf, new JobID(trackerId, jobNumber));
  }

  @Override
  public TaskAttemptContext createTaskAttemptContext(
      Configuration conf, String trackerId, AttemptId attempt) {
    TaskAttemptID id =
        new TaskAttemptID(
            trackerId, attempt.stage(), TaskType.MAP, attempt.partition(), attempt.number());
    JobConf own = new JobConf(conf);
    HadoopIds.contextOver(own, id);
    own.setInt(MRJobConfig.TASK_PARTITION, attempt.partition());
    return new TaskAttemptContextImpl(own, id);
  }

  @Override
  public PairWriter initWriter(TaskAttemptContext task) throws IOException {
    JobConf conf = (JobConf) task.getConfiguration();
    String name =
        String.format(Locale.ROOT, "part-%05d", task.getTaskAttemptID().getTaskID().getId());
    @SuppressWarnings(
        "unchecked") // Hadoop checks keys and values against the job's classes itself.
    OutputFormat<Object, Object> format = conf.getOutputFormat();
    RecordWriter<Object, Object> records =
        format.getRecordWriter(outputStore(conf), conf, name, Reporter.NULL);
    return new PairWriter() {
      @Override
      public void write(@Nullable Object key, @Nullable Object value) throws IOException {
        records.write(key, value);
      }

      @Override
      public void close() throws IOException {
        records.close(Reporter.NULL);
      }

      @Override
      public Optional<Path> workFolder() throws IOException {
        return format instanceof FileOutputFormat<?, ?>
            ? Optional.of(FileOutputFormat.getTaskOutputPath(conf, name).getParent())
            : Optional.empty();
      }
    };
  }

  private static FileSystem outputStore(JobConf conf) throws IOException {
    return FileOutputFormat.getOutputPath(conf).getFileSystem(conf);
  }
}
