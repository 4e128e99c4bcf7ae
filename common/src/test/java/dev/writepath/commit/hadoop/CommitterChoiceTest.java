package dev.writepath.commit.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.commit.TestJob;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.BindingPathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitterChoiceTest {
  @TempDir File output;

  /** A committer that is no {@link FileOutputCommitter}, and whose aborts fail. */
  public static final class Idle extends OutputCommitter {
    @Override
    public void setupJob(JobContext job) {}

    @Override
    public void setupTask(TaskAttemptContext task) {}

    @Override
    public boolean needsTaskCommit(TaskAttemptContext task) {
      return false;
    }

    @Override
    public void commitTask(TaskAttemptContext task) {}

    @Override
    public void abortTask(TaskAttemptContext task) throws IOException {
      throw new IOException("cannot abort");
    }
  }

  @Test
  void aFileCommitterIsGivenTheOutput() throws IOException {
    TestJob job = jobWith(org.apache.parquet.hadoop.ParquetOutputCommitter.class.getName());
    assertThat(job.protocol().committerName()).isEmpty();
    job.setUp();
    assertThat(job.protocol().committerName())
        .contains("org.apache.parquet.hadoop.ParquetOutputCommitter");
    assertThat(new File(output, "_temporary/0")).isDirectory();
  }

  @Test
  void underAnyOtherCommitterAnAbortedAttemptsFileStaysInTheOutput() throws IOException {
    jobWith(Idle.class.getName()).setUp().attempt(0).write("", "ada").abort();
    assertThat(output.list()).singleElement().asString().startsWith("part-00000-");
  }

  @ParameterizedTest
  @ValueSource(strings = {"example.NoSuchCommitter", "java.lang.String"})
  void aNameThatIsNoCommitterIsABadSetting(String name) {
    assertThatThrownBy(() -> jobWith(name).setUp())
        .hasFieldOrPropertyWithValue("condition", Condition.INVALID_CONF_VALUE)
        .hasMessageContainingAll(name, SQLHadoopMapReduceCommitProtocol.OUTPUT_COMMITTER_CLASS);
  }

  @Test
  void aCommitterWithoutTheRightConstructorIsRefused() {
    assertThatThrownBy(() -> jobWith(BindingPathOutputCommitter.class.getName()).setUp())
        .hasFieldOrPropertyWithValue("condition", Condition.CANNOT_LOAD_CLASS)
        .hasMessageContaining("no arguments")
        .hasCauseInstanceOf(NoSuchMethodException.class);
    assertThat(output).isEmptyDirectory();
  }

  @Test
  void anAttemptGetsSparksIdsInItsOwnCopyOfTheConfiguration() {
    Configuration shared = new Configuration(false);
    Configuration own =
        HadoopIds.taskContext(shared, "77", new AttemptId(3, 1, 0, 12)).getConfiguration();
    assertThat(own.get("mapreduce.job.id")).isEqualTo("job_77_0003");
    assertThat(own.get("mapreduce.task.id")).isEqualTo("task_77_0003_m_000001");
    assertThat(own.get("mapreduce.task.attempt.id")).isEqualTo("attempt_77_0003_m_000001_12");
    assertThat(own.get("mapreduce.task.ismap")).isEqualTo("true");
    assertThat(own.get("mapreduce.task.partition")).isEqualTo("0");
    assertThat(shared).isEmpty();
  }

  private TestJob jobWith(String committer) throws IOException {
    return new TestJob(
        (jobId, path) -> new SQLHadoopMapReduceCommitProtocol(jobId, path.toString()),
        new Path(output.toURI()),
        Map.of(SQLHadoopMapReduceCommitProtocol.OUTPUT_COMMITTER_CLASS, committer));
  }
}
