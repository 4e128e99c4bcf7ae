package dev.writepath.format;

import dev.writepath.data.ColumnBatch;
import dev.writepath.job.WriteException;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rows, a batch at a time. Used by one thread. */
public interface BatchReader extends Closeable {
  /**
   * The next rows, at least one, or null at the end. The batch is valid until the next call.
   *
   * @throws WriteException if the input is damaged, naming the place
   */
  @Nullable ColumnBatch next() throws IOException;

  /** Reads to the end, and says how many rows there were. */
  default long drain() throws IOException {
    long rows = 0;
    for (ColumnBatch batch = next(); batch != null; batch = next()) {
      rows += batch.size();
    }
    return rows;
  }

  /** These rows, changed a batch at a time. Closing the result closes this. */
  default BatchReader map(UnaryOperator<ColumnBatch> mapping) {
    BatchReader input = this;
    return new BatchReader() {
      @Override
      public @Nullable ColumnBatch next() throws IOException {
        ColumnBatch batch = input.next();
        return batch == null ? null : mapping.apply(batch);
      }

      @Override
      public long bytesRead() {
        return input.bytesRead();
      }

      @Override
      public void close() throws IOException {
        input.close();
      }
    };
  }

  /** About how much of the input has been read, for progress. */
  long bytesRead();
}
