package dev.writepath.format.parquet.page;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;

/** The page being put together. The columns of a row group take turns with one buffer. */
public final class PageBuffer {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes = new byte[64];
  private int size;

  public long memoryBytes() {
    return bytes.length;
  }

  static void setInt(byte[] target, int at, int value) {
    INT.set(target, at, value);
  }

  static void setLong(byte[] target, int at, long value) {
    LONG.set(target, at, value);
  }

  /** A capacity of at least {@code needed} that keeps repeated growth cheap. */
  static int grownCapacity(int capacity, long needed) {
    return Math.toIntExact(Math.max(needed, Math.min(2L * capacity, PageOptions.MAX_BYTES)));
  }

  /**
   * Adds {@code length} bytes for the caller to fill in {@link #array}, and returns where they
   * begin. Eight more bytes behind them may be written to, so that a loop can store whole words.
   */
  int extend(long length) {
    long needed = size + length + Long.BYTES;
    if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, grownCapacity(bytes.length, needed));
    }
    int start = size;
    size += (int) length;
    return start;
  }

  /** The backing array. The next {@link #extend} may replace it. */
  byte[] array() {
    return bytes;
  }

  int size() {
    return size;
  }

  void addByte(int value) {
    int at = extend(1);
    bytes[at] = (byte) value;
  }

  void clear() {
    size = 0;
  }

  /** A view of the contents, valid until they change. */
  BytesInput view() {
    return BytesInput.from(bytes, 0, size);
  }
}
