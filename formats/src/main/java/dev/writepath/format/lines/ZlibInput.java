package dev.writepath.format.lines;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/** Zlib streams, one after another. The JDK's reader stops at the end of the first. */
final class ZlibInput extends BulkInput {
  private static final int BUFFER_SIZE = 64 << 10;

  private final InputStream stored;
  private final Inflater inflater = new Inflater();
  private final byte[] input = new byte[BUFFER_SIZE];
  private int length;

  ZlibInput(InputStream stored) {
    this.stored = stored;
  }

  @Override
  int readSome(byte[] buffer, int from, int wanted) throws IOException {
    try {
      int count = inflater.inflate(buffer, from, wanted);
      while (count == 0 && feed()) {
        count = inflater.inflate(buffer, from, wanted);
      }
      return count == 0 ? -1 : count;
    } catch (DataFormatException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    inflater.end();
  }

  /** Lets a stalled inflater go on. False at the end of the last stream. */
  private boolean feed() throws IOException {
    if (inflater.needsDictionary()) {
      throw new ZipException("it needs a preset dictionary");
    }
    int unused = inflater.getRemaining();
    if (unused == 0) {
      length = stored.readNBytes(input, 0, input.length);
      unused = length;
    }
    if (unused == 0) {
      if (!inflater.finished()) {
        throw new EOFException();
      }
      return false;
    }
    if (inflater.finished()) {
      inflater.reset();
    }
    inflater.setInput(input, length - unused, unused);
    return true;
  }
}
