package dev.writepath.executor.task;

import dev.writepath.executor.shuffle.ShuffleWriter;
import dev.writepath.executor.shuffle.SizeSample;
import dev.writepath.executor.sort.BlockPool;
import dev.writepath.executor.sort.SortingReader;
import dev.writepath.executor.writer.WriteJobDescription;
import dev.writepath.format.BatchReader;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.TaskContext;
import dev.writepath.proto.FileWriteSpec;
import dev.writepath.proto.MapStatus;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** The first stage of a write that gathers its rows: groups a task's rows in a shuffle file. */
final class ShuffleMapTask implements TaskRunner {
  /** The tasks with the most input come first, and so many of them tell enough about sizes. */
  private static final int SAMPLING_TASKS = 4;

  private final PreparedJob job;
  private final FileWriteSpec write;
  private final WriteJobDescription description;
  private final BlockPool sortBlocks;

  ShuffleMapTask(PreparedJob job, FileWriteSpec write) {
    this.job = job;
    this.write = write;
    this.description = job.describe(write);
    this.sortBlocks = new BlockPool(description.rowSchema());
  }

  @Override
  public TaskOutput run(TaskSpec task, TaskContext context) throws IOException {
    AttemptId attempt = context.attempt();
    Path file =
        new Path(
            write.getShuffle().getFolder(), "map-" + attempt.partition() + "-" + attempt.number());
    TaskInput input = job.input(task, context);
    SizeSample sample =
        new SizeSample(
            description.rowSchema(),
            attempt.partition() < SAMPLING_TASKS ? write.getShuffle().getTargetFileSize() : 0,
            context.memoryBudget(),
            input::rowsRead);
    MapStatus status;
    try (BatchReader rows =
        grouped(FileFormatWriterTask.toRows(input, job, write, description, context), context)) {
      status = new ShuffleWriter(description, file, job.hadoopContext(context)).write(rows, sample);
    } catch (IOException e) {
      if (Failures.isKill(context)) {
        throw e;
      }
      throw Failures.explain(
          "Task failed while gathering rows in " + write.getShuffle().getFolder(),
          e,
          Condition.TASK_WRITE_FAILED);
    }
    return input.describe().setMapStatus(status).build();
  }

  private BatchReader grouped(BatchReader rows, TaskContext context) {
    return description.keyColumns().isEmpty()
        ? rows
        : new SortingReader(rows, sortBlocks, description.keyColumns(), context);
  }
}
