package dev.writepath.store;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;

/** A new file of HDFS, whose last act is an {@code hsync}. */
final class SyncedOnClose extends FSDataOutputStream {
  private final Path file;
  private boolean closed;

  SyncedOnClose(Path file, FSDataOutputStream out) {
    super(out, null);
    this.file = file;
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try {
      StoreCalls.make(
          new StoreCall(StoreCall.Kind.SYNC, file),
          () -> {
            hsync();
            return true;
          });
    } finally {
      super.close();
    }
  }
}
