package dev.writepath.executor.task;

import dev.writepath.commit.hadoop.HadoopIds;
import dev.writepath.executor.writer.FileFormatDataWriter;
import dev.writepath.executor.writer.SingleDirectoryDataWriter;
import dev.writepath.executor.writer.WriteAttempt;
import dev.writepath.executor.writer.WriteJobDescription;
import dev.writepath.executor.writer.WriteTaskResult;
import dev.writepath.job.AttemptId;
import dev.writepath.job.TaskContext;
import dev.writepath.proto.FileWriteSpec;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import java.io.IOException;

/** The task side of a data source V2 write. It has no rule for empty tasks: each writes a file. */
final class FileWriterFactory implements TaskRunner {
  private final PreparedJob job;
  private final FileWriteSpec write;
  private final WriteJobDescription description;

  FileWriterFactory(PreparedJob job, FileWriteSpec write) {
    this.job = job;
    this.write = write;
    this.description = job.describe(write);
  }

  @Override
  public TaskOutput run(TaskSpec task, TaskContext context) throws IOException {
    FileFormatDataWriter writer = createWriter(context);
    WriteTaskResult result;
    TaskInput input = job.input(task, context);
    try {
      try (input) {
        writer.writeAll(RowMappings.toOutputSchema(input, job, write, description));
      }
      result = writer.commit();
    } catch (Throwable failure) {
      writer.abort(failure);
      throw failure;
    }
    return job.encode(result, input);
  }

  /** As in Spark, an attempt that fails in here is not aborted. */
  private FileFormatDataWriter createWriter(TaskContext context) throws IOException {
    WriteAttempt attempt =
        job.newAttempt(
            context,
            // The job number is always 0 in this flow.
            (conf, tracker, id) ->
                HadoopIds.taskContext(
                    conf, tracker, new AttemptId(0, id.partition(), id.number(), id.taskId())));
    attempt.protocol().setupTask(attempt.hadoopContext());
    return new SingleDirectoryDataWriter(description, attempt);
  }
}
