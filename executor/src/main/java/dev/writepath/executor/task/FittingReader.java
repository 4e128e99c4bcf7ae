package dev.writepath.executor.task;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.BatchReader;
import dev.writepath.layout.TableFit;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An input's rows, with the columns and types of the table that they go to. */
record FittingReader(BatchReader input, TableFit fit) implements BatchReader {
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
