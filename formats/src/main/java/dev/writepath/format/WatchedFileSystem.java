package dev.writepath.format;

import dev.writepath.store.IoCallable;
import java.io.EOFException;
import java.io.IOException;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Remembers when the store fails a read. Parquet's and ORC's libraries report that just as they
 * report damage, but only one of the two is worth another attempt.
 */
public final class WatchedFileSystem extends FilterFileSystem {
  private @Nullable IOException failure;

  public WatchedFileSystem(FileSystem store) {
    super(store);
  }

  /** Throws what the store threw, if it has failed. */
  public void rethrowFailure() throws IOException {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public FSDataInputStream open(Path path) throws IOException {
    return new FSDataInputStream(new WatchedStream(watch(() -> fs.open(path))));
  }

  private <T> T watch(IoCallable<T> call) throws IOException {
    try {
      return call.call();
    } catch (EOFException | ChecksumException damage) {
      throw damage;
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  private final class WatchedStream extends FSInputStream {
    private final FSDataInputStream stream;

    WatchedStream(FSDataInputStream stream) {
      this.stream = stream;
    }

    @Override
    public int read() throws IOException {
      return watch(stream::read);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      return watch(() -> stream.read(buffer, offset, length));
    }

    @Override
    public int read(long position, byte[] buffer, int offset, int length) throws IOException {
      return watch(() -> stream.read(position, buffer, offset, length));
    }

    @Override
    public void seek(long position) throws IOException {
      watch(
          () -> {
            stream.seek(position);
            return position;
          });
    }

    @Override
    public long getPos() throws IOException {
      return stream.getPos();
    }

    @Override
    public boolean seekToNewSource(long position) throws IOException {
      return watch(() -> stream.seekToNewSource(position));
    }

    @Override
    public void close() throws IOException {
      stream.close();
    }
  }
}
