package dev.writepath.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Values of varying length, back to back in one array: strings as UTF-8, binary, and decimals too
 * wide for a {@code long}, as {@code BigInteger.toByteArray} of their unscaled value.
 *
 * <p>A null row has length 0.
 */
public final class BytesVector extends ColumnVector {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
  private static final int TINY_VALUE = 2 * Long.BYTES;
  private static final int SHORT_VALUE = 64;

  private byte[] data = new byte[FIRST_CAPACITY * Long.BYTES];
  private int[] offsets = new int[FIRST_CAPACITY + 1];

  BytesVector(DataType type) {
    super(type);
  }

  /** The backing array, for tight loops. The next append may replace it. */
  public byte[] data() {
    return data;
  }

  /** Where a row begins in {@link #data}. {@code start(size())} is where the last one ends. */
  public int start(int row) {
    return offsets[row];
  }

  public int length(int row) {
    return offsets[row + 1] - offsets[row];
  }

  public byte[] getBytes(int row) {
    return Arrays.copyOfRange(data, offsets[row], offsets[row + 1]);
  }

  public String getString(int row) {
    return new String(data, start(row), length(row), UTF_8);
  }

  public void append(byte[] source, int from, int length) {
    int row = addRow();
    int start = offsets[row];
    int end = Math.addExact(start, length);
    reserveData(start, end);
    System.arraycopy(source, from, data, start, length);
    offsets[row + 1] = end;
  }

  /**
   * Appends the values {@code first} up to {@code last} of {@code source}.
   *
   * @param bounds the start and end of each value in turn
   */
  public void appendAll(byte[] source, int[] bounds, int first, int last) {
    int at = addRows(last - first);
    int end = offsets[at];
    for (int i = first; i < last; i++) {
      end = Math.addExact(end, bounds[2 * i + 1] - bounds[2 * i]);
      offsets[at + i - first + 1] = end;
    }
    reserveData(offsets[at], end);
    for (int i = first, row = at; i < last; i++, row++) {
      copyOverrunning(source, bounds[2 * i], data, start(row), length(row));
    }
  }

  public void append(byte[] value) {
    append(value, 0, value.length);
  }

  public void appendString(String value) {
    append(value.getBytes(UTF_8));
  }

  @Override
  public long bytesUsed(int from, int to) {
    return offsets[to] - offsets[from] + (to - from) * (Integer.BYTES + 1L);
  }

  @Override
  public long bytesReserved() {
    return data.length + (long) capacity() * Integer.BYTES + bytesForNulls();
  }

  @Override
  void grow(int capacity) {
    offsets = Arrays.copyOf(offsets, capacity + 1);
  }

  @Override
  void fillNull(int row) {
    offsets[row + 1] = offsets[row];
  }

  @Override
  void copyValue(ColumnVector source, int row) {
    BytesVector bytes = (BytesVector) source;
    append(bytes.data, bytes.start(row), bytes.length(row));
  }

  @Override
  void copyRange(ColumnVector source, int from, int to, int at) {
    BytesVector bytes = (BytesVector) source;
    Offsets.copyRange(bytes.offsets, from, to, offsets, at);
    reserveData(offsets[at], offsets[size()]);
    System.arraycopy(
        bytes.data, bytes.start(from), data, offsets[at], offsets[size()] - offsets[at]);
  }

  @Override
  void copyRows(ColumnVector source, int[] rows, int at) {
    BytesVector bytes = (BytesVector) source;
    Offsets.copyRows(bytes.offsets, rows, offsets, at);
    reserveData(offsets[at], offsets[size()]);
    for (int i = 0; i < rows.length; i++) {
      copyOverrunning(bytes.data, bytes.start(rows[i]), data, start(at + i), length(at + i));
    }
  }

  @Override
  void writeValues(ByteBuffer target) {
    Offsets.write(offsets, size(), target);
    target.put(data, 0, offsets[size()]);
  }

  @Override
  void readValues(ByteBuffer source) {
    Offsets.read(source, offsets, size());
    reserveData(0, offsets[size()]);
    source.get(data, 0, offsets[size()]);
  }

  /**
   * Copies a value, and may spoil the bytes that follow it in the target. Copies of one fixed
   * length are several times faster than exact ones, whose branches the processor cannot predict.
   */
  public static void copyOverrunning(byte[] source, int from, byte[] target, int to, int length) {
    boolean hasRoom = from <= source.length - SHORT_VALUE && to <= target.length - SHORT_VALUE;
    if (hasRoom && length <= TINY_VALUE) {
      WORD.set(target, to, (long) WORD.get(source, from));
      WORD.set(target, to + Long.BYTES, (long) WORD.get(source, from + Long.BYTES));
    } else {
      System.arraycopy(source, from, target, to, hasRoom ? Math.max(length, SHORT_VALUE) : length);
    }
  }

  private void reserveData(int used, int needed) {
    if (needed > data.length) {
      data = Arrays.copyOf(data, grownLength(used, needed));
    }
  }
}
