package dev.writepath.format.parquet.read;

import dev.writepath.format.FileSplit;
import dev.writepath.store.IoCallable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file that remembers when its store failed. parquet-java reports that just as it reports damage,
 * but only one of the two is worth another attempt.
 */
final class WatchedFile implements InputFile {
  private final FileSplit file;
  private final Configuration conf;
  private @Nullable IOException storeFailure;

  WatchedFile(FileSplit file, Configuration conf) {
    this.file = file;
    this.conf = conf;
  }

  void rethrowStoreFailure() throws IOException {
    if (storeFailure != null) {
      throw storeFailure;
    }
  }

  @Override
  public long getLength() {
    return file.fileLength();
  }

  @Override
  public SeekableInputStream newStream() throws IOException {
    FSDataInputStream stream = watch(() -> file.path().getFileSystem(conf).open(file.path()));
    InputStream watched =
        new FilterInputStream(stream) {
          @Override
          public int read() throws IOException {
            return watch(stream::read);
          }

          @Override
          public int read(byte[] target, int from, int length) throws IOException {
            return watch(() -> stream.read(target, from, length));
          }
        };
    return new DelegatingSeekableInputStream(watched) {
      @Override
      public long getPos() throws IOException {
        return stream.getPos();
      }

      @Override
      public void seek(long position) throws IOException {
        watch(
            () -> {
              stream.seek(position);
              return position;
            });
      }
    };
  }

  @Override
  public String toString() {
    return file.path().getName();
  }

  private <T> T watch(IoCallable<T> call) throws IOException {
    try {
      return call.call();
    } catch (IOException e) {
      if (!(e instanceof EOFException || e instanceof ChecksumException)) {
        storeFailure = e;
      }
      throw e;
    }
  }
}
