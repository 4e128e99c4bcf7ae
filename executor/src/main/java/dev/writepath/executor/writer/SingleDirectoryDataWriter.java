package dev.writepath.executor.writer;

import dev.writepath.data.ColumnBatch;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Writes all rows directly under the output: to one file, unless {@code maxRecordsPerFile} is set.
 */
public final class SingleDirectoryDataWriter extends FileFormatDataWriter {
  private final RollingFile file;

  /** Opens a file at once, so that even an output without rows records its schema. */
  public SingleDirectoryDataWriter(WriteJobDescription description, WriteAttempt attempt)
      throws IOException {
    super(description, attempt);
    try {
      file =
          new RollingFile(
              files,
              description.settings().maxRecordsPerFile(),
              counter -> files.create(Optional.empty(), List.of(), "-" + counter));
    } catch (IOException | RuntimeException e) {
      explain(e);
      throw e;
    }
  }

  @Override
  public void endFile() {
    file.endFile();
  }

  @Override
  void writeBatch(ColumnBatch batch) throws IOException {
    file.write(batch, 0, batch.size());
  }
}
