package dev.writepath.executor.writer;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.OutputWriter;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.WriteException;
import dev.writepath.layout.PartitionFolders;
import dev.writepath.layout.PartitionValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file per partition, with only one open at a time. It needs each partition's rows to
 * arrive together, which sorting by the partition columns ensures.
 */
public final class DynamicPartitionDataSingleWriter extends FileFormatDataWriter {
  private List<@Nullable String> currentValues = List.of();
  private @Nullable OutputWriter currentFile;

  public DynamicPartitionDataSingleWriter(WriteJobDescription description, WriteAttempt attempt) {
    super(description, attempt);
  }

  @Override
  void writeBatch(ColumnBatch batch) throws IOException {
    ColumnBatch data = batch.select(description.dataColumns());
    KeyChanges changes = new KeyChanges(batch, description.partitionColumns());
    int from = 0;
    while (from < batch.size()) {
      int to = changes.nextAfter(from);
      fileFor(partitionValues(batch, from)).write(data, from, to);
      from = to;
    }
  }

  private List<@Nullable String> partitionValues(ColumnBatch batch, int row) {
    List<@Nullable String> values = new ArrayList<>();
    for (int column : description.partitionColumns()) {
      values.add(PartitionValues.text(batch.column(column), row, description.timeZone()));
    }
    return values;
  }

  private OutputWriter fileFor(List<@Nullable String> values) throws IOException {
    if (currentFile == null || !values.equals(currentValues)) {
      if (currentFile != null) {
        files.finish(currentFile);
      }
      currentFile = create(PartitionFolders.path(description.partitionNames(), values));
      currentValues = values;
    }
    return currentFile;
  }

  private OutputWriter create(String folder) throws IOException {
    try {
      return files.create(Optional.of(folder), ".c000");
    } catch (FileAlreadyExistsException e) {
      throw new WriteException(
          Condition.TASK_WRITE_FAILED,
          ("Task failed while writing rows to %s: %s. The task came to the folder %s twice. That"
                  + " happens when different values share a name (null and the text %s, or the"
                  + " hour that a time zone repeats) or sort as equal (0.0 and -0.0). Replace one"
                  + " of them, or for timestamps set the option timeZone=UTC.")
              .formatted(
                  description.output(),
                  Failures.describe(e),
                  folder,
                  PartitionFolders.DEFAULT_PARTITION),
          e);
    }
  }
}
