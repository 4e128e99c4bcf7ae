package dev.writepath.store;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.apache.hadoop.fs.FSInputStream;

/** Reads a local file. Reads at a given position may come from several threads at once. */
final class ChannelInput extends FSInputStream {
  private final FileChannel channel;
  private long position;

  ChannelInput(FileChannel channel) {
    this.channel = channel;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    int count = read(position, bytes, from, length);
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public int read(long at, byte[] bytes, int from, int length) throws IOException {
    validatePositionedReadArgs(at, bytes, from, length);
    return channel.read(
        ByteBuffer.wrap(bytes, from, Math.min(length, ChannelOutput.LARGEST_TRANSFER)), at);
  }

  @Override
  public void seek(long target) throws IOException {
    if (target < 0 || target > channel.size()) {
      throw new EOFException(
          "Cannot seek to %d in a file of %d bytes".formatted(target, channel.size()));
    }
    position = target;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public int available() throws IOException {
    return (int) Math.min(Math.max(0, channel.size() - position), Integer.MAX_VALUE);
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
