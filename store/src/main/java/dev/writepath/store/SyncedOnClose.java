package dev.writepath.store;

import static dev.writepath.store.StoreCalls.action;
import static dev.writepath.store.StoreCalls.observe;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;

/** A new HDFS file that calls {@code hsync} just before it closes. */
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
      observe(StoreCall.Kind.SYNC, file, action(this::hsync));
    } finally {
      super.close();
    }
  }
}
