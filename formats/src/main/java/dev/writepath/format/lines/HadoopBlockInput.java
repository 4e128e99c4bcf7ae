package dev.writepath.format.lines;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;
import org.xerial.snappy.Snappy;

/**
 * Hadoop's framing of Snappy and LZ4. A block is the length of its text and then chunks, each
 * behind its compressed length. There is neither a checksum nor a mark at the end.
 */
abstract class HadoopBlockInput extends BulkInput {
  /**
   * Hadoop's chunks are 256 KiB by default. The bound keeps a damaged length from taking the heap.
   */
  private static final int MAX_CHUNK_SIZE = 32 << 20;

  private final DataInputStream stored;
  private byte[] text = {};
  private int position;
  private int limit;
  private int leftInBlock;

  private HadoopBlockInput(InputStream stored) {
    this.stored = new DataInputStream(stored);
  }

  /** At least as many bytes as a chunk holds. */
  abstract long lengthBound(byte[] chunk) throws IOException;

  /** Decompresses a chunk into an array that has {@link #lengthBound}, and returns its length. */
  abstract int decompress(byte[] chunk, byte[] target) throws IOException;

  @Override
  final int readSome(byte[] buffer, int from, int wanted) throws IOException {
    while (position == limit) {
      if (leftInBlock > 0) {
        readChunk();
      } else if (!startBlock()) {
        return -1;
      }
    }
    int count = Math.min(wanted, limit - position);
    System.arraycopy(text, position, buffer, from, count);
    position += count;
    return count;
  }

  private boolean startBlock() throws IOException {
    byte[] header = stored.readNBytes(Integer.BYTES);
    if (header.length == 0) {
      return false;
    }
    if (header.length < Integer.BYTES) {
      throw new EOFException();
    }
    leftInBlock = checked(ByteBuffer.wrap(header).getInt(), Integer.MAX_VALUE);
    return true;
  }

  private void readChunk() throws IOException {
    byte[] chunk = new byte[checked(stored.readInt(), MAX_CHUNK_SIZE)];
    stored.readFully(chunk);
    int room = checked(lengthBound(chunk), MAX_CHUNK_SIZE);
    if (text.length < room) {
      text = new byte[room];
    }
    position = 0;
    limit = checked(decompress(chunk, text), leftInBlock);
    leftInBlock -= limit;
  }

  private static int checked(long length, int most) throws IOException {
    if (length < 0 || length > most) {
      throw new IOException("it is not in the blocks that Hadoop and Spark write");
    }
    return (int) length;
  }

  static final class OfSnappy extends HadoopBlockInput {
    OfSnappy(InputStream stored) {
      super(stored);
    }

    @Override
    long lengthBound(byte[] chunk) throws IOException {
      return Snappy.uncompressedLength(chunk);
    }

    @Override
    int decompress(byte[] chunk, byte[] target) throws IOException {
      return Snappy.uncompress(chunk, 0, chunk.length, target, 0);
    }
  }

  static final class OfLz4 extends HadoopBlockInput {
    private final LZ4SafeDecompressor decompressor = LZ4Factory.safeInstance().safeDecompressor();

    OfLz4(InputStream stored) {
      super(stored);
    }

    /** A chunk does not state its length. */
    @Override
    long lengthBound(byte[] chunk) {
      return Math.min(super.leftInBlock, MAX_CHUNK_SIZE);
    }

    @Override
    int decompress(byte[] chunk, byte[] target) {
      return decompressor.decompress(chunk, target);
    }
  }
}
