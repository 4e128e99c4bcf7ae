package dev.writepath.rdd;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.hadoop.HadoopIds;
import dev.writepath.commit.hadoop.HadoopMapReduceCommitProtocol;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.rdd.HadoopWriteConfigUtil.PairWriter;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.NamedCommitterFactory;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** The new API, {@code org.apache.hadoop.mapreduce}: {@code saveAsNewAPIHadoopDataset}. */
final class HadoopMapReduceWriteConfigUtil implements HadoopWriteConfigUtil {
  @Override
  public void setOutputFormat(JobConf conf, String format) {
    Class<?> type =
        switch (format.toLowerCase(Locale.ROOT)) {
          case "text" -> TextOutputFormat.class;
          case "sequence" -> SequenceFileOutputFormat.class;
          default -> HadoopClasses.loadFormat(conf, format, OutputFormat.class);
        };
    conf.set(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, type.getName());
  }

  @Override
  public void setCommitter(JobConf conf, String className) {
    HadoopClasses.loadCommitter(conf, className, PathOutputCommitter.class);
    conf.set(
        PathOutputCommitterFactory.COMMITTER_FACTORY_CLASS, NamedCommitterFactory.class.getName());
    conf.set(PathOutputCommitterFactory.NAMED_COMMITTER_CLASS, className);
  }

  @Override
  public void assertConf(JobContext job) throws IOException {
    try {
      outputFormat(job).checkOutputSpecs(job);
    } catch (InterruptedException e) {
      throw Condition.INTERRUPTED.error(e, "The write was interrupted.");
    }
  }

  @Override
  public Class<? extends FileCommitProtocol> protocolClass() {
    return HadoopMapReduceCommitProtocol.class;
  }

  @Override
  public JobContext createJobContext(JobConf conf, String trackerId, int jobNumber) {
    return new TaskAttemptContextImpl(
        conf, new TaskAttemptID(trackerId, jobNumber, TaskType.MAP, 0, 0));
  }

  @Override
  public TaskAttemptContext createTaskAttemptContext(
      Configuration conf, String trackerId, AttemptId attempt) {
    // Spark uses a reduce task's id here, which is the r in part-r-00000.
    TaskAttemptID id =
        new TaskAttemptID(
            trackerId, attempt.stage(), TaskType.REDUCE, attempt.partition(), attempt.number());
    return HadoopIds.contextOver(new JobConf(conf), id);
  }

  @Override
  public PairWriter initWriter(TaskAttemptContext task) throws IOException, InterruptedException {
    OutputFormat<Object, Object> format = outputFormat(task);
    RecordWriter<Object, Object> records = format.getRecordWriter(task);
    return new PairWriter() {
      @Override
      public void write(@Nullable Object key, @Nullable Object value)
          throws IOException, InterruptedException {
        records.write(key, value);
      }

      @Override
      public void close() throws IOException, InterruptedException {
        records.close(task);
      }

      @Override
      public Optional<Path> workFolder() throws IOException {
        return format instanceof FileOutputFormat<?, ?> files
            ? Optional.of(files.getDefaultWorkFile(task, "").getParent())
            : Optional.empty();
      }
    };
  }

  @SuppressWarnings("unchecked") // Hadoop checks keys and values against the job's classes itself.
  private static OutputFormat<Object, Object> outputFormat(JobContext job) throws IOException {
    try {
      return (OutputFormat<Object, Object>)
          ReflectionUtils.newInstance(job.getOutputFormatClass(), job.getConfiguration());
    } catch (ClassNotFoundException e) {
      throw new IOException("Cannot load the job's output format", e);
    }
  }
}
