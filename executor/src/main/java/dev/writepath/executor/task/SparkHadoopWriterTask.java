package dev.writepath.executor.task;

import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.data.ColumnBatch;
import dev.writepath.executor.writer.WriteAttempt;
import dev.writepath.executor.writer.WriteTaskResult;
import dev.writepath.format.BatchReader;
import dev.writepath.job.Failures;
import dev.writepath.job.TaskContext;
import dev.writepath.proto.HadoopWriteSpec;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import dev.writepath.rdd.HadoopWriteConfigUtil;
import dev.writepath.rdd.HadoopWriteConfigUtil.PairWriter;
import dev.writepath.rdd.Writables;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * The task side of Spark's {@code SparkHadoopWriter}. The output format names its own file, so
 * {@code newTaskTempFile} is never called, and every task writes one.
 */
final class SparkHadoopWriterTask implements TaskRunner {
  private final PreparedJob job;
  private final HadoopWriteConfigUtil api;

  SparkHadoopWriterTask(PreparedJob job, HadoopWriteSpec write) {
    this.job = job;
    this.api = HadoopWriteConfigUtil.of(write.getOldApi());
  }

  @Override
  public TaskOutput run(TaskSpec task, TaskContext context) throws IOException {
    WriteAttempt attempt = job.newAttempt(context, api::createTaskAttemptContext);
    TaskAttemptContext hadoopContext = attempt.hadoopContext();
    attempt.protocol().setupTask(hadoopContext);

    WriteTaskResult result;
    TaskInput input = job.input(task, context);
    try {
      PairWriter writer = api.initWriter(hadoopContext);
      long rows = writeAndClose(input, writer);
      List<FileStatus> files = filesOf(writer, hadoopContext.getConfiguration());
      TaskCommitMessage message = attempt.protocol().commitTask(hadoopContext);
      result =
          new WriteTaskResult(
              message,
              rows,
              files.size(),
              files.stream().mapToLong(FileStatus::getLen).sum(),
              Set.of());
    } catch (InterruptedException killed) {
      Failures.cleanUp(killed, () -> attempt.protocol().abortTask(hadoopContext));
      throw new InterruptedIOException("The attempt was killed");
    } catch (Throwable failure) {
      Failures.cleanUp(failure, () -> attempt.protocol().abortTask(hadoopContext));
      throw failure;
    }
    return job.encode(result, input);
  }

  private static long writeAndClose(BatchReader input, PairWriter writer)
      throws IOException, InterruptedException {
    long rows = 0;
    try (input) {
      for (ColumnBatch batch = input.next(); batch != null; batch = input.next()) {
        for (int row = 0; row < batch.size(); row++) {
          writer.write(Writables.key(batch, row), Writables.value(batch, row));
        }
        rows += batch.size();
      }
    } catch (Throwable failure) {
      Failures.cleanUp(failure, writer::close);
      throw failure;
    }
    writer.close();
    return rows;
  }

  private static List<FileStatus> filesOf(PairWriter writer, Configuration conf)
      throws IOException {
    Optional<Path> folder = writer.workFolder();
    return folder.isPresent()
        ? Folders.visibleFiles(folder.get().getFileSystem(conf), folder.get())
        : List.of();
  }
}
