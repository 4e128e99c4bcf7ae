package dev.writepath.format.parquet;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.parquet.io.DelegatingPositionOutputStream;

/**
 * Gathers small writes to a new file. Thrift writes a footer byte by byte, and Hadoop's stream
 * updates its statistics for each call.
 */
final class BufferedPositionStream extends DelegatingPositionOutputStream {
  /** Small, since a task may hold many files open. Anything larger passes through uncopied. */
  private static final int BUFFER_BYTES = 4 << 10;

  private long position;

  BufferedPositionStream(OutputStream file) {
    super(new BufferedOutputStream(file, BUFFER_BYTES));
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public void write(int value) throws IOException {
    super.write(value);
    position++;
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    super.write(bytes, from, length);
    position += length;
  }
}
