package dev.writepath.executor.task;

import dev.writepath.commit.hadoop.HadoopIds;
import dev.writepath.data.ColumnBatch;
import dev.writepath.executor.sort.BlockPool;
import dev.writepath.executor.sort.SortingReader;
import dev.writepath.executor.writer.DynamicPartitionDataConcurrentWriter;
import dev.writepath.executor.writer.DynamicPartitionDataSingleWriter;
import dev.writepath.executor.writer.EmptyDirectoryDataWriter;
import dev.writepath.executor.writer.FileFormatDataWriter;
import dev.writepath.executor.writer.PartitioningWriters;
import dev.writepath.executor.writer.RemainingRows;
import dev.writepath.executor.writer.SingleDirectoryDataWriter;
import dev.writepath.executor.writer.WriteAttempt;
import dev.writepath.executor.writer.WriteJobDescription;
import dev.writepath.executor.writer.WriteTaskResult;
import dev.writepath.format.BatchReader;
import dev.writepath.job.TaskContext;
import dev.writepath.proto.FileWriteSpec;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import java.io.IOException;

/** The task side of Spark's {@code FileFormatWriter}: its {@code executeTask}. */
final class FileFormatWriterTask implements TaskRunner {
  private final PreparedJob job;
  private final WriteJobDescription description;
  private final BlockPool sortBlocks;
  private final FileWriteSpec write;

  FileFormatWriterTask(PreparedJob job, FileWriteSpec write) {
    this.job = job;
    this.description = job.describe(write);
    this.write = write;
    this.sortBlocks = new BlockPool(description.rowSchema());
  }

  @Override
  public TaskOutput run(TaskSpec task, TaskContext context) throws IOException {
    WriteAttempt attempt = job.newAttempt(context, HadoopIds::taskContext);

    // Outside the guarded block, as in Spark: an attempt that was never set up is not aborted.
    attempt.protocol().setupTask(attempt.hadoopContext());

    FileFormatDataWriter writer = new EmptyDirectoryDataWriter(description, attempt);
    WriteTaskResult result;
    TaskInput input = job.input(task, context);
    try {
      try (BatchReader mapped =
          new ReadAhead(
              withKeys(MappingReader.toOutputSchema(input, job, write, description)), context)) {
        // Task 0 writes even without rows, so that an empty output still has a file with a schema.
        // A table has its schema elsewhere.
        boolean keepsSchema = context.attempt().partition() == 0 && description.table().isEmpty();
        if (description.keyColumns().isEmpty()) {
          if (keepsSchema || input.hasRows()) {
            writer = new SingleDirectoryDataWriter(description, attempt);
          }
          writer.writeAll(mapped);
        } else {
          ColumnBatch first = mapped.next();
          int open = PartitioningWriters.maxConcurrent(description, first);
          writer = newPartitioningWriter(attempt, open);
          BatchReader all = new RemainingRows(first, mapped);
          try (BatchReader rows = open > 0 ? all : sorted(all, context)) {
            writer.writeAll(rows);
          }
        }
      }
      result = writer.commit();
    } catch (Throwable failure) {
      writer.abort(failure);
      throw failure;
    }
    return job.encode(result, input);
  }

  private BatchReader withKeys(BatchReader input) {
    if (description.keyColumns().isEmpty()) {
      return input;
    }
    BatchReader rows =
        description.table().isPresent()
            ? input
            : MappingReader.emptyToNull(input, description.partitionColumns());
    if (description.buckets().isPresent()) {
      rows = MappingReader.withBuckets(rows, description.buckets().get(), description.rowSchema());
    }
    return rows;
  }

  private BatchReader sorted(BatchReader rows, TaskContext context) {
    return new SortingReader(rows, sortBlocks, description.requiredOrdering(), context);
  }

  private FileFormatDataWriter newPartitioningWriter(WriteAttempt attempt, int maxOpenFiles) {
    return maxOpenFiles > 0
        ? new DynamicPartitionDataConcurrentWriter(
            description, attempt, maxOpenFiles, rest -> sorted(rest, attempt.context()))
        : new DynamicPartitionDataSingleWriter(description, attempt);
  }
}
