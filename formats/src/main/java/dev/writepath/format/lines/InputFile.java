package dev.writepath.format.lines;

import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.job.WriteException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The text of one split's file, which one thread may read in several places by turns. */
public final class InputFile implements Closeable {
  /** Large enough to spread the cost of a read, and small enough for the processor's cache. */
  private static final int MAX_BUFFER_SIZE = 128 << 10;

  /** Read beyond a range, in the hope that it holds the rest of the range's last record. */
  private static final int READ_AHEAD = 1 << 10;

  /** Beyond any text, and far enough from overflow to compute with. */
  private static final long UNKNOWN_LENGTH = Long.MAX_VALUE / 2;

  private final FileSplit split;
  private final @Nullable InputCodec codec;
  private final InputEncoding encoding;
  private final FSDataInputStream stream;
  private final List<InputStream> decompressors = new ArrayList<>();
  private long furthestRead;
  private @Nullable LineIndex lines;

  public InputFile(FileSplit split, Configuration conf) throws IOException {
    this.split = split;
    codec = InputCodec.of(split.path(), split.options()).orElse(null);
    encoding = InputEncoding.of(split.options());
    stream = split.path().getFileSystem(conf).open(split.path());
  }

  /** Builds a reader on a file. The reader closes the file. */
  public interface ReaderFactory {
    BatchReader create(InputFile file) throws IOException;
  }

  /** Opens a reader, and leaves nothing open if that fails. */
  public static BatchReader read(FileSplit split, Configuration conf, ReaderFactory factory)
      throws IOException {
    InputFile file = new InputFile(split, conf);
    try {
      return factory.create(file);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(file);
      throw e;
    }
  }

  /**
   * Cuts a whole file into pieces of {@code maxBytes}, or into one if it is compressed or not in
   * UTF-8.
   *
   * @throws WriteException if it is named as compressed and has no bytes, which no codec writes
   */
  public static List<FileSplit> split(FileSplit whole, long maxBytes) {
    Optional<InputCodec> codec = InputCodec.of(whole.path(), whole.options());
    if (codec.isPresent() && whole.length() == 0) {
      throw DecompressedInput.damaged(whole.path(), codec.get(), new EOFException());
    }
    boolean isPlain = codec.isEmpty() && InputEncoding.of(whole.options()).isUtf8();
    return isPlain ? whole.cut(maxBytes) : List.of(whole);
  }

  /** The size of a buffer that suits reading about {@code wanted} bytes. */
  public static int bufferSize(long wanted) {
    return (int) Math.min(MAX_BUFFER_SIZE, Math.max(wanted, 0) + READ_AHEAD);
  }

  public InputEncoding encoding() {
    return encoding;
  }

  public Path path() {
    return split.path();
  }

  /** An offset where the text has ended: for a plain file, its length when the job was planned. */
  public long length() {
    return isPlain() ? split.fileLength() : UNKNOWN_LENGTH;
  }

  /** The split's records start from here on. */
  public long splitStart() {
    return split.start();
  }

  /** The split's records start before this. */
  public long splitEnd() {
    return isPlain() ? split.end() : UNKNOWN_LENGTH;
  }

  /** How many of the split's stored bytes a reader at {@code offset} has behind it. */
  public long bytesRead(long offset) {
    return isPlain() ? Math.max(0, Math.min(offset, split.end()) - split.start()) : furthestRead;
  }

  /**
   * The text from {@code offset} on. The stream needs no closing. Unless the file is plain UTF-8,
   * getting there takes as long as reading, and damage is a {@link WriteException}.
   */
  public InputStream from(long offset) throws IOException {
    if (isPlain()) {
      return new Cursor(offset);
    }
    InputStream encoded = new Cursor(0);
    if (codec != null) {
      encoded = new DecompressedInput(path(), codec, encoded);
      decompressors.add(encoded);
    }
    InputStream text = encoding.toUtf8(encoded);
    long left = offset;
    while (left > 0 && text.read() >= 0) {
      left -= 1 + text.skip(left - 1);
    }
    return text;
  }

  /**
   * The line that holds {@code offset}, as an editor counts. Reads all that comes before it, but
   * only once for offsets that rise.
   */
  public long lineAt(long offset) throws IOException {
    if (lines == null || lines.hasPassed(offset)) {
      lines = new LineIndex(from(0));
    }
    return lines.lineAt(offset);
  }

  @Override
  public void close() throws IOException {
    decompressors.forEach(IOUtils::closeStream);
    stream.close();
  }

  /** Whether the stored bytes are the text, so that it can be entered anywhere. */
  private boolean isPlain() {
    return codec == null && encoding.isUtf8();
  }

  private final class Cursor extends BulkInput {
    private long position;

    Cursor(long position) {
      this.position = position;
    }

    @Override
    int readSome(byte[] buffer, int from, int wanted) throws IOException {
      long length = split.fileLength();
      if (position >= length) {
        return -1;
      }
      if (stream.getPos() != position) {
        stream.seek(position);
      }
      int count = stream.read(buffer, from, (int) Math.min(wanted, length - position));
      if (count < 0) {
        throw new EOFException(
            "%s has shrunk from the %d bytes that it had when the job began. Run the job again once the file stays as it is."
                .formatted(path(), length));
      }
      position += count;
      furthestRead = Math.max(furthestRead, position);
      return count;
    }
  }
}
