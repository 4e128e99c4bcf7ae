package dev.writepath.format.parquet.read;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills one batch again and again, a column at a time. */
final class ParquetBatchReader implements BatchReader {
  /** The most rows to add between two looks at the batch's size. */
  private static final int MAX_STEP = 512;

  private final ParquetInput input;
  private final RowGroups groups;
  private final List<Assembler> columns;
  private final ColumnBatch batch;

  /** Starts small, in case the rows are huge. */
  private int step = 1;

  ParquetBatchReader(
      ParquetInput input, RowGroups groups, List<Assembler> columns, StructType schema) {
    this.input = input;
    this.groups = groups;
    this.columns = columns;
    batch = new ColumnBatch(schema);
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    return input.decode(this::fill) == 0 ? null : batch;
  }

  @Override
  public long bytesRead() {
    return groups.bytesRead();
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  private int fill() throws IOException {
    batch.clear();
    long bytes = 0;
    while (batch.size() < ColumnBatch.TARGET_ROWS && bytes < ColumnBatch.TARGET_BYTES) {
      int rows = groups.take(Math.min(step, ColumnBatch.TARGET_ROWS - batch.size()));
      if (rows == 0) {
        break;
      }
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).append(batch.column(i), rows);
      }
      batch.setSize(batch.size() + rows);
      long added = batch.bytesUsed() - bytes;
      bytes += added;
      long rowsOfHalfABatch = (long) rows * ColumnBatch.TARGET_BYTES / (2 * added + 1);
      step = (int) Math.max(1, Math.min(rowsOfHalfABatch, Math.min(2 * step, MAX_STEP)));
    }
    return batch.size();
  }
}
