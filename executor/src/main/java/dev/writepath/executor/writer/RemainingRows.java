package dev.writepath.executor.writer;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.BatchReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What is left of a batch, and then the rest of the reader that it came from. */
public final class RemainingRows implements BatchReader {
  private final BatchReader rest;
  private @Nullable ColumnBatch first;

  public RemainingRows(@Nullable ColumnBatch first, BatchReader rest) {
    this.first = first == null || first.size() == 0 ? null : first;
    this.rest = rest;
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    ColumnBatch batch = first == null ? rest.next() : first;
    first = null;
    return batch;
  }

  @Override
  public long bytesRead() {
    return rest.bytesRead();
  }

  /** The reader stays open: it belongs to the task. */
  @Override
  public void close() {}
}
