package dev.writepath.format.csv;

import dev.writepath.format.FileSplit;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** An open input file, which one thread may read in several places by turns. */
final class CsvFile implements Closeable {
  /** Large enough to spread the cost of a read, and small enough for the processor's cache. */
  private static final int MAX_BUFFER_SIZE = 128 << 10;

  /** Read beyond a range, in the hope that it holds the rest of the range's last record. */
  private static final int READ_AHEAD = 1 << 10;

  private final Path path;
  private final long length;
  private final FSDataInputStream stream;

  CsvFile(FileSplit split, Configuration conf) throws IOException {
    path = split.path();
    length = split.fileLength();
    stream = path.getFileSystem(conf).open(path);
  }

  Path path() {
    return path;
  }

  /** The length when the job was planned. Whatever was appended since then is not read. */
  long length() {
    return length;
  }

  /** A tokenizer at {@code offset}, with a buffer that suits reading up to about {@code stop}. */
  CsvTokenizer tokenize(long offset, long stop, CsvDialect dialect) throws IOException {
    return new CsvTokenizer(from(offset), offset, dialect, bufferSize(stop - offset));
  }

  static int bufferSize(long wanted) {
    return (int) Math.min(MAX_BUFFER_SIZE, Math.max(wanted, 0) + READ_AHEAD);
  }

  /** The bytes from {@code offset} on. The stream needs no closing. */
  InputStream from(long offset) {
    return new Cursor(offset);
  }

  /** The line that holds {@code offset}, as an editor counts. Reads all that comes before it. */
  long lineAt(long offset) throws IOException {
    InputStream input = from(0);
    byte[] buffer = new byte[bufferSize(offset)];
    LineCounter lines = new LineCounter();
    for (long left = offset; left > 0; left -= buffer.length) {
      lines.add(buffer, 0, input.readNBytes(buffer, 0, (int) Math.min(left, buffer.length)));
    }
    return lines.breaks() + 1;
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  private final class Cursor extends InputStream {
    private long position;

    Cursor(long position) {
      this.position = position;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int from, int wanted) throws IOException {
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
                .formatted(path, length));
      }
      position += count;
      return count;
    }
  }
}
