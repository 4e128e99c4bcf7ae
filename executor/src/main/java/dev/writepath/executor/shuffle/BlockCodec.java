package dev.writepath.executor.shuffle;

import com.google.protobuf.ByteString;
import dev.writepath.data.ColumnBatch;
import dev.writepath.proto.PlannedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.hadoop.fs.FSDataInputStream;
import org.xerial.snappy.Snappy;

/** Turns rows into the bytes of a block, and back, in arrays that it uses again. */
final class BlockCodec {
  private byte[] plain = {};
  private byte[] compressed = {};

  /** Writes a block of {@code rows}, and returns its length. */
  int write(ColumnBatch rows, OutputStream out) throws IOException {
    int bytes = Math.toIntExact(rows.bytesUsed());
    plain = reserve(plain, bytes);
    rows.writeTo(view(plain));
    compressed = reserve(compressed, Snappy.maxCompressedLength(bytes));
    int length = Snappy.compress(plain, 0, bytes, compressed, 0);
    out.write(compressed, 0, length);
    return length;
  }

  /** Replaces the rows of {@code target} with those of the block that {@code part} lies in. */
  void read(FSDataInputStream file, PlannedFile.Part part, ColumnBatch target) throws IOException {
    compressed = reserve(compressed, part.getLength());
    file.readFully(part.getOffset(), compressed, 0, part.getLength());
    plain = reserve(plain, Snappy.uncompressedLength(compressed, 0, part.getLength()));
    Snappy.uncompress(compressed, 0, part.getLength(), plain, 0);
    target.readFrom(view(plain), part.getRows());
  }

  /** Bytes that are equal just where the values in one row of {@code columns} are. */
  static ByteString key(ColumnBatch columns, int row) {
    ColumnBatch one = new ColumnBatch(columns.schema());
    one.appendRange(columns, row, row + 1);
    byte[] bytes = new byte[Math.toIntExact(one.bytesUsed())];
    one.writeTo(view(bytes));
    return ByteString.copyFrom(bytes);
  }

  private static byte[] reserve(byte[] array, int length) {
    return length <= array.length ? array : new byte[Math.max(length, length + length / 8)];
  }

  private static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
