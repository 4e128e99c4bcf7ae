package dev.writepath.format.lines;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.WriteException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The text in a compressed file. Tells a failure of the store, which another attempt may not meet,
 * from damage, which every attempt would.
 */
final class DecompressedInput extends BulkInput {
  private static final int BUFFER_SIZE = 64 << 10;

  private final Path path;
  private final InputCodec codec;
  private final InputStream stored;
  private @Nullable InputStream text;
  private boolean isInStore;

  DecompressedInput(Path path, InputCodec codec, InputStream stored) {
    this.path = path;
    this.codec = codec;
    this.stored = stored;
  }

  static WriteException damaged(Path path, InputCodec codec, Exception cause) {
    String detail = cause instanceof EOFException ? "it ends too soon" : Failures.describe(cause);
    return Condition.MALFORMED_RECORD_IN_PARSING.error(
        cause,
        "Cannot read %s: its %s data is cut short or corrupt (%s). Replace the file with a whole"
            + " copy, or rename it if it is not compressed that way.",
        path,
        codec.label(),
        detail);
  }

  @Override
  int readSome(byte[] buffer, int from, int wanted) throws IOException {
    try {
      if (text == null) {
        text = codec.decompress(new BufferedInputStream(new WatchedStore(), BUFFER_SIZE));
      }
      return text.read(buffer, from, wanted);
    } catch (IOException | RuntimeException e) {
      if (isInStore) {
        throw e;
      }
      throw damaged(path, codec, e);
    }
  }

  @Override
  public void close() throws IOException {
    if (text != null) {
      text.close();
    }
  }

  /** Leaves {@link #isInStore} set when the store throws. */
  private final class WatchedStore extends BulkInput {
    @Override
    int readSome(byte[] buffer, int from, int wanted) throws IOException {
      isInStore = true;
      int count = stored.read(buffer, from, wanted);
      isInStore = false;
      return count;
    }
  }
}
