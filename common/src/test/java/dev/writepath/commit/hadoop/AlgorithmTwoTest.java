package dev.writepath.commit.hadoop;

import dev.writepath.commit.CommitProtocolContract;
import dev.writepath.commit.FileCommitProtocol;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

class AlgorithmTwoTest extends CommitProtocolContract {
  @Override
  protected FileCommitProtocol protocol(String jobId, Path output) {
    return new SQLHadoopMapReduceCommitProtocol(jobId, output.toString());
  }

  @Override
  protected Map<String, String> hadoopSettings() {
    return Map.of(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, "2");
  }

  @Override
  protected boolean hidesRowsUntilJobCommit() {
    return false;
  }

  @Override
  protected boolean ignoresCrashedJobs() {
    return false;
  }

  @Override
  protected boolean keepsOldRowsWhenAnOverwriteFails() {
    return false;
  }
}
