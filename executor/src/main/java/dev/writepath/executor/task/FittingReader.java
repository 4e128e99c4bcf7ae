package dev.writepath.executor.task;

import dev.writepath.data.ColumnBatch;
import dev.writepath.executor.writer.WriteJobDescription;
import dev.writepath.format.BatchReader;
import dev.writepath.layout.RequiredColumns;
import dev.writepath.layout.RowFit;
import dev.writepath.proto.FileWriteSpec;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An input's rows, with the columns and types of the folder or table that they go to. */
record FittingReader(BatchReader input, UnaryOperator<ColumnBatch> fit) implements BatchReader {
  /** The rows of {@code input} as {@code write} describes them. */
  static BatchReader of(
      BatchReader input, PreparedJob job, FileWriteSpec write, WriteJobDescription description) {
    if (description.table().isEmpty() && description.schema().equals(job.inputSchema())) {
      return input;
    }
    RowFit fit = new RowFit(job.inputSchema(), description.schema(), job.isCaseSensitive());
    if (description.table().isPresent()) {
      RequiredColumns required =
          new RequiredColumns(write.getTable().getName(), description.table().get());
      return new FittingReader(input, rows -> required.check(fit.apply(rows)));
    }
    return new FittingReader(input, fit::apply);
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    ColumnBatch batch = input.next();
    return batch == null ? null : fit.apply(batch);
  }

  @Override
  public long bytesRead() {
    return input.bytesRead();
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
