package dev.writepath.format.parquet.read;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.format.parquet.calendar.Int96;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.schema.PrimitiveType;

/** Parquet's PLAIN encoding: of a data page, or of a dictionary's entries. */
final class PlainValues implements PageValues {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private final PrimitiveType type;
  private final byte[] bytes;
  private final int end;
  private int at;

  /** How many booleans of the byte at {@link #at} have been read. */
  private int bitsRead;

  private int[] bounds = {};

  @SuppressWarnings("ByteBufferBackingArray") // Pages are on the heap.
  PlainValues(PrimitiveType type, ByteBuffer page) {
    this.type = type;
    bytes = page.array();
    at = page.arrayOffset() + page.position();
    end = page.arrayOffset() + page.limit();
  }

  @Override
  public void appendTo(ColumnVector vector, int count) {
    switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> appendBits((FixedVector) vector, count);
      case INT32, FLOAT -> appendInts((FixedVector) vector, count);
      case INT64, DOUBLE -> appendLongs((FixedVector) vector, count);
      case INT96 -> appendFixedLength((BytesVector) vector, count, Int96.BYTES);
      case FIXED_LEN_BYTE_ARRAY ->
          appendFixedLength((BytesVector) vector, count, type.getTypeLength());
      case BINARY -> appendWithLengths((BytesVector) vector, count);
    }
  }

  private void appendBits(FixedVector vector, int count) {
    require((bitsRead + 7L + count) / Byte.SIZE);
    int first = vector.extend(count);
    long[] values = vector.values();
    for (int i = 0, bit = bitsRead; i < count; i++, bit++) {
      values[first + i] = bytes[at + (bit >>> 3)] >> (bit & 7) & 1;
    }
    at += (bitsRead + count) >>> 3;
    bitsRead = (bitsRead + count) & 7;
  }

  private void appendInts(FixedVector vector, int count) {
    int start = take((long) count * Integer.BYTES);
    int first = vector.extend(count);
    long[] values = vector.values();
    for (int i = 0; i < count; i++) {
      values[first + i] = (int) INT.get(bytes, start + i * Integer.BYTES);
    }
  }

  private void appendLongs(FixedVector vector, int count) {
    int start = take((long) count * Long.BYTES);
    int first = vector.extend(count);
    ByteBuffer.wrap(bytes, start, at - start)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .get(vector.values(), first, count);
  }

  private void appendFixedLength(BytesVector vector, int count, int length) {
    int start = take((long) count * length);
    reserveBounds(count);
    for (int i = 0; i < count; i++) {
      bounds[2 * i] = start + i * length;
      bounds[2 * i + 1] = start + (i + 1) * length;
    }
    vector.appendAll(bytes, bounds, 0, count);
  }

  private void appendWithLengths(BytesVector vector, int count) {
    require((long) count * Integer.BYTES);
    reserveBounds(count);
    int next = at;
    for (int i = 0; i < count; i++) {
      int start = next + Integer.BYTES;
      int length = start <= end ? (int) INT.get(bytes, next) : -1;
      if (length < 0 || length > end - start) {
        throw DataPageReader.cutShort();
      }
      next = start + length;
      bounds[2 * i] = start;
      bounds[2 * i + 1] = next;
    }
    at = next;
    vector.appendAll(bytes, bounds, 0, count);
  }

  private void reserveBounds(int count) {
    if (bounds.length < 2 * count) {
      bounds = new int[2 * count];
    }
  }

  /** Moves past {@code length} bytes, and returns where they begin. */
  private int take(long length) {
    require(length);
    at += (int) length;
    return at - (int) length;
  }

  private void require(long length) {
    if (length < 0 || length > end - at) {
      throw DataPageReader.cutShort();
    }
  }
}
