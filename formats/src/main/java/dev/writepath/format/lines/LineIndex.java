package dev.writepath.format.lines;

import java.io.IOException;
import java.io.InputStream;

/** Finds the lines of rising offsets in one pass over a text. */
final class LineIndex {
  private final InputStream input;
  private final byte[] buffer = new byte[InputFile.bufferSize(Integer.MAX_VALUE)];
  private final LineCounter lines = new LineCounter();
  private int at;
  private int limit;
  private long position;

  /**
   * @param input stands at the start of the text
   */
  LineIndex(InputStream input) {
    this.input = input;
  }

  boolean hasPassed(long offset) {
    return position > offset;
  }

  long lineAt(long offset) throws IOException {
    while (position < offset && (at < limit || refill())) {
      int count = (int) Math.min(offset - position, limit - at);
      lines.add(buffer, at, at + count);
      at += count;
      position += count;
    }
    return lines.breaks() + 1;
  }

  private boolean refill() throws IOException {
    at = 0;
    limit = Math.max(0, input.read(buffer));
    return limit > 0;
  }
}
