package dev.writepath.format;

import dev.writepath.data.ColumnBatch;
import java.io.IOException;

/** One file being written. It ends in either {@link #finish} or {@link #abandon}. */
public interface OutputWriter {
  /** Appends the rows from {@code from} up to {@code to}, and keeps no reference to the batch. */
  void write(ColumnBatch batch, int from, int to) throws IOException;

  /**
   * Encodes the rows that are held back, and says about how long the file would be if it ended now.
   * Each call may cost some compression. 0 if the format cannot tell.
   */
  default long measure() throws IOException {
    return 0;
  }

  /** Completes and closes the file, and returns its length in bytes. */
  long finish() throws IOException;

  /** Releases the file, complete or not. The commit protocol removes what is left. */
  void abandon() throws IOException;
}
