package dev.writepath.store;

import static dev.writepath.store.StoreCalls.action;
import static dev.writepath.store.StoreCalls.observe;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.Syncable;
import org.apache.hadoop.fs.impl.StoreImplementationUtils;

/** Writes a local file. Small writes are gathered, and large ones go straight to the channel. */
final class ChannelOutput extends OutputStream implements Syncable, StreamCapabilities {
  /** The JDK copies each transfer through native memory, and keeps that memory for the thread. */
  static final int LARGEST_TRANSFER = 1 << 20;

  private static final int BUFFER_BYTES = 32 << 10;

  private final Path file;
  private final FileChannel channel;
  private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);

  ChannelOutput(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  @Override
  public void write(int value) throws IOException {
    makeRoom(1);
    buffer.put((byte) value);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    Objects.checkFromIndexSize(from, length, bytes.length);
    makeRoom(length);
    if (length < BUFFER_BYTES) {
      buffer.put(bytes, from, length);
    } else {
      transfer(bytes, from, length);
    }
  }

  @Override
  public void flush() throws IOException {
    int length = buffer.position();
    buffer.clear();
    transfer(buffer.array(), 0, length);
  }

  @Override
  public void hflush() throws IOException {
    flush();
  }

  @Override
  public void hsync() throws IOException {
    flush();
    observe(StoreCall.Kind.SYNC, file, action(() -> channel.force(true)));
  }

  @Override
  public boolean hasCapability(String capability) {
    return StoreImplementationUtils.isProbeForSyncable(capability);
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      flush();
    }
  }

  private void makeRoom(int length) throws IOException {
    if (!channel.isOpen()) {
      throw new ClosedChannelException();
    }
    if (length > buffer.remaining()) {
      flush();
    }
  }

  private void transfer(byte[] bytes, int from, int length) throws IOException {
    for (int done = 0; done < length; ) {
      done +=
          channel.write(
              ByteBuffer.wrap(bytes, from + done, Math.min(length - done, LARGEST_TRANSFER)));
    }
  }
}
