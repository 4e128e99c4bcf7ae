package dev.writepath.executor.sort;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.job.TaskContext;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A run in a scratch file: for each batch its row count, its length and its columns. The file is
 * open only from the first read, and is deleted after the last.
 */
final class SpilledRun implements SortedRun, Closeable {
  private final Path file;
  private final StructType schema;
  private long unreadBatches;
  private int largestBatchBytes;
  private @Nullable DataInputStream input;
  private @Nullable ColumnBatch batch;

  SpilledRun(Path file, StructType schema) {
    this.file = file;
    this.schema = schema;
  }

  /** Writes all of {@code rows} to the file. */
  void fill(SortedRun rows, TaskContext context) throws IOException {
    try (DataOutputStream output =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      for (ColumnBatch next = rows.next(); next != null; next = rows.next()) {
        context.checkNotKilled();
        byte[] bytes = new byte[Math.toIntExact(next.bytesUsed())];
        next.writeTo(view(bytes));
        output.writeInt(next.size());
        output.writeInt(bytes.length);
        output.write(bytes);
        unreadBatches++;
        largestBatchBytes = Math.max(largestBatchBytes, bytes.length);
      }
    }
  }

  /** What reading this run has to hold in memory. */
  int largestBatchBytes() {
    return largestBatchBytes;
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    if (unreadBatches == 0) {
      close();
      return null;
    }
    if (input == null || batch == null) {
      input = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)));
      batch = new ColumnBatch(schema);
    }
    int rows = input.readInt();
    byte[] bytes = new byte[input.readInt()];
    input.readFully(bytes);
    batch.readFrom(view(bytes), rows);
    unreadBatches--;
    return batch;
  }

  @Override
  public void close() throws IOException {
    batch = null;
    if (input != null) {
      input.close();
      input = null;
    }
    Files.deleteIfExists(file);
  }

  /** The file never leaves this machine, so its arrays are copied as they lie in memory. */
  private static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }
}
