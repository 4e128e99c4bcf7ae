package dev.writepath.format.json;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.format.value.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.ZoneId;

/**
 * Prints rows as JSON Lines in UTF-8. Unlike Spark's files it keeps null fields and microseconds,
 * and gives no decimal an exponent. Not thread-safe.
 */
public final class JsonLines {
  private static final int RUN_BYTES = 32 << 10;

  private final OutputStream out;
  private final TextBuffer buffer = new TextBuffer();
  private final JacksonGenerator generator;

  /**
   * @param out stays open
   * @param zone where a {@code TIMESTAMP} is read off the clock
   */
  public JsonLines(StructType schema, OutputStream out, ZoneId zone) {
    this.out = out;
    try {
      generator = new JacksonGenerator(schema, JsonWriteOptions.exact(zone), buffer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Prints the rows from {@code from} up to {@code to}. Some may wait for {@link #flush}. */
  public void write(ColumnBatch batch, int from, int to) throws IOException {
    for (int row = from; row < to; row++) {
      generator.print(batch, row);
      if (buffer.size() >= RUN_BYTES) {
        drain();
      }
    }
  }

  public void flush() throws IOException {
    drain();
    out.flush();
  }

  private void drain() throws IOException {
    out.write(buffer.bytes(), 0, buffer.size());
    buffer.truncate(0);
  }
}
