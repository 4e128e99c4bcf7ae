package dev.writepath.executor.task;

import dev.writepath.commit.hadoop.HadoopIds;
import dev.writepath.data.ColumnBatch;
import dev.writepath.executor.shuffle.ShuffleReader;
import dev.writepath.executor.sort.BlockPool;
import dev.writepath.executor.sort.SortingReader;
import dev.writepath.executor.writer.DynamicPartitionDataConcurrentWriter;
import dev.writepath.executor.writer.DynamicPartitionDataSingleWriter;
import dev.writepath.executor.writer.EmptyDirectoryDataWriter;
import dev.writepath.executor.writer.FileFormatDataWriter;
import dev.writepath.executor.writer.FileSizeLimit;
import dev.writepath.executor.writer.PartitioningWriters;
import dev.writepath.executor.writer.RemainingRows;
import dev.writepath.executor.writer.SingleDirectoryDataWriter;
import dev.writepath.executor.writer.WriteAttempt;
import dev.writepath.executor.writer.WriteJobDescription;
import dev.writepath.executor.writer.WriteTaskResult;
import dev.writepath.format.BatchReader;
import dev.writepath.job.TaskContext;
import dev.writepath.proto.FileWriteSpec;
import dev.writepath.proto.PlannedFile;
import dev.writepath.proto.ShuffleSpec;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;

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

    TaskInput input = job.input(task, context);
    Writing writing = new Writing(attempt);
    WriteTaskResult result;
    try {
      if (task.getFilesCount() > 0) {
        writing.writeGathered(task.getFilesList());
      } else {
        writing.writeInput(input);
      }
      result = writing.writer.commit();
    } catch (Throwable failure) {
      writing.writer.abort(failure);
      throw failure;
    }
    return job.encode(result, input);
  }

  /** A task's input as rows of {@link WriteJobDescription#rowSchema}. Takes over closing it. */
  static BatchReader toRows(
      TaskInput input,
      PreparedJob job,
      FileWriteSpec write,
      WriteJobDescription description,
      TaskContext context) {
    BatchReader fitted = RowMappings.toOutputSchema(input, job, write, description);
    return new ReadAhead(withKeys(fitted, description), context);
  }

  private static BatchReader withKeys(BatchReader input, WriteJobDescription description) {
    if (description.keyColumns().isEmpty()) {
      return input;
    }
    BatchReader rows = RowMappings.withDerived(input, description);
    if (description.table().isEmpty()) {
      rows = RowMappings.emptyToNull(rows, description.partitionColumns());
    }
    if (description.buckets().isPresent()) {
      rows = RowMappings.withBuckets(rows, description.buckets().get(), description.rowSchema());
    }
    return rows;
  }

  private BatchReader sorted(BatchReader rows, TaskContext context) {
    return new SortingReader(rows, sortBlocks, description.requiredOrdering(), context);
  }

  /** One attempt's writing. Whichever writer it has come to is the one to commit or abort. */
  private final class Writing {
    private final WriteAttempt attempt;
    private final TaskContext context;
    FileFormatDataWriter writer;

    Writing(WriteAttempt attempt) {
      this.attempt = attempt;
      context = attempt.context();
      writer = new EmptyDirectoryDataWriter(description, attempt);
    }

    void writeInput(TaskInput input) throws IOException {
      try (BatchReader rows = toRows(input, job, write, description, context)) {
        if (!description.keyColumns().isEmpty()) {
          writePartitioned(rows);
          return;
        }
        // Task 0 writes even without rows, so that an empty output still has a file with a schema.
        // A table has its schema elsewhere.
        boolean keepsSchema = context.attempt().partition() == 0 && description.table().isEmpty();
        if (keepsSchema || input.hasRows()) {
          writer = new SingleDirectoryDataWriter(description, attempt);
        }
        writer.writeAll(rows);
      }
    }

    /** The second stage of a write that gathers its rows. */
    void writeGathered(List<PlannedFile> files) throws IOException {
      ShuffleSpec shuffle = write.getShuffle();
      writer =
          description.keyColumns().isEmpty()
              ? new SingleDirectoryDataWriter(description, attempt)
              : new DynamicPartitionDataSingleWriter(description, attempt);
      writer.limitSize(new FileSizeLimit(shuffle.getTargetFileSize(), shuffle.getSizeRatio()));
      boolean sorts = description.requiredOrdering().size() > description.keyColumns().size();
      Path folder = new Path(shuffle.getFolder());
      try (ShuffleReader blocks =
          new ShuffleReader(folder, description.rowSchema(), job.conf(), context)) {
        for (PlannedFile file : files) {
          BatchReader all = new ReadAhead(blocks.rowsOf(file), context);
          try (BatchReader rows = sorts ? sorted(all, context) : all) {
            writer.writeAll(rows);
          }
          writer.endFile();
        }
      }
    }

    private void writePartitioned(BatchReader input) throws IOException {
      ColumnBatch first = input.next();
      BatchReader all = new RemainingRows(first, input);
      int maxOpenFiles = PartitioningWriters.maxConcurrent(description, first);
      writer =
          maxOpenFiles > 0
              ? new DynamicPartitionDataConcurrentWriter(
                  description, attempt, maxOpenFiles, rest -> sorted(rest, context))
              : new DynamicPartitionDataSingleWriter(description, attempt);
      try (BatchReader rows = maxOpenFiles > 0 ? all : sorted(all, context)) {
        writer.writeAll(rows);
      }
    }
  }
}
