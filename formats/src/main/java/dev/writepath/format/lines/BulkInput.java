package dev.writepath.format.lines;

import java.io.IOException;
import java.io.InputStream;

/** A stream that only has to say how it fills an array. */
abstract class BulkInput extends InputStream {
  /** Reads from one to {@code wanted} bytes and returns how many, or -1 at the end. */
  abstract int readSome(byte[] buffer, int from, int wanted) throws IOException;

  @Override
  public final int read(byte[] buffer, int from, int wanted) throws IOException {
    return wanted == 0 ? 0 : readSome(buffer, from, wanted);
  }

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return readSome(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }
}
