package dev.writepath.commit.hadoop;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Drives the committer of the old {@code mapred} API, which the job names, not its format. */
public class HadoopMapRedCommitProtocol extends HadoopMapReduceCommitProtocol {
  private static final long serialVersionUID = 1L;

  public HadoopMapRedCommitProtocol(String jobId, @Nullable String path) {
    super(jobId, path);
  }

  @Override
  protected OutputCommitter setupCommitter(TaskAttemptContext context) {
    OutputCommitter committer = ((JobConf) context.getConfiguration()).getOutputCommitter();
    log().info("Using output committer class {}", committer.getClass().getCanonicalName());
    return committer;
  }

  @Override
  CommitterChoice committerChoice(Configuration conf, Path output) {
    return CommitterChoice.ofClass(
        conf.getTrimmed(
            "mapred.output.committer.class",
            org.apache.hadoop.mapred.FileOutputCommitter.class.getName()),
        conf);
  }
}
