package dev.writepath.executor.writer;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.OutputWriter;
import java.io.IOException;
import java.util.Optional;

/** Writes all rows to one file, directly under the output. */
public final class SingleDirectoryDataWriter extends FileFormatDataWriter {
  private final OutputWriter file;

  /** Opens the file at once, so that even an output without rows records its schema. */
  public SingleDirectoryDataWriter(WriteJobDescription description, WriteAttempt attempt)
      throws IOException {
    super(description, attempt);
    try {
      file = files.create(Optional.empty(), "-c000");
    } catch (IOException | RuntimeException e) {
      explain(e);
      throw e;
    }
  }

  @Override
  void writeBatch(ColumnBatch batch) throws IOException {
    file.write(batch, 0, batch.size());
  }
}
