package dev.writepath.it.chaos;

import dev.writepath.commit.FileNameSpec;
import dev.writepath.commit.hadoop.HadoopMapReduceCommitProtocol;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Committers and protocols with one flaw each. */
public final class BrokenCommitters {
  private BrokenCommitters() {}

  /** Has tasks write straight into the output. */
  public static final class Direct extends FileOutputCommitter {
    private final Path output;

    public Direct(Path output, TaskAttemptContext context) throws IOException {
      super(output, context);
      this.output = output;
    }

    @Override
    public Path getWorkPath() {
      return output;
    }
  }

  /** Aborts an attempt by removing its whole task, even what another attempt has committed. */
  public static final class GreedyAbort extends FileOutputCommitter {
    public GreedyAbort(Path output, TaskAttemptContext context) throws IOException {
      super(output, context);
    }

    @Override
    public void abortTask(TaskAttemptContext task) throws IOException {
      super.abortTask(task);
      Path committed = getCommittedTaskPath(task);
      committed.getFileSystem(task.getConfiguration()).delete(committed, true);
    }
  }

  /** Never gets as far as a task. */
  public static final class NeverStarts extends FileOutputCommitter {
    public NeverStarts(Path output, TaskAttemptContext context) throws IOException {
      super(output, context);
    }

    @Override
    public void setupJob(JobContext job) throws IOException {
      throw new IOException("not today");
    }
  }

  /** Gives each attempt's files names of their own, and knows no dynamic overwrite. */
  public static final class NamesByAttempt extends HadoopMapReduceCommitProtocol {
    private static final long serialVersionUID = 1L;

    public NamesByAttempt(String jobId, String path) {
      super(jobId, path);
    }

    @Override
    protected String getFilename(TaskAttemptContext task, FileNameSpec spec) {
      return task.getTaskAttemptID() + spec.suffix();
    }
  }
}
