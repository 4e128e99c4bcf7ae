package dev.writepath.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Values of varying length, back to back in one array: strings as UTF-8, binary, and decimals too
 * wide for a {@code long}, as {@code BigInteger.toByteArray} of their unscaled value.
 *
 * <p>A null row has length 0.
 */
public final class BytesVector extends ColumnVector {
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
    if (end > data.length) {
      data = Arrays.copyOf(data, Math.max(end, data.length * 2));
    }
    System.arraycopy(source, from, data, start, length);
    offsets[row + 1] = end;
  }

  public void append(byte[] value) {
    append(value, 0, value.length);
  }

  public void appendString(String value) {
    append(value.getBytes(UTF_8));
  }

  @Override
  public long bytesUsed() {
    return offsets[size()] + size() * (Integer.BYTES + 1L);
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
}
