package dev.writepath.data;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Values that fit in a {@code long}, so that one loop can copy, hash or encode any of them.
 *
 * <p>A boolean is 0 or 1, a float or double its IEEE bits, and a decimal its unscaled value. A null
 * row holds 0.
 */
public final class FixedVector extends ColumnVector {
  private long[] values = new long[FIRST_CAPACITY];

  FixedVector(DataType type) {
    super(type);
  }

  /** The backing array, for tight loops. The next append may replace it. */
  public long[] values() {
    return values;
  }

  public long getLong(int row) {
    return values[row];
  }

  public boolean getBoolean(int row) {
    return values[row] != 0;
  }

  public float getFloat(int row) {
    return Float.intBitsToFloat((int) values[row]);
  }

  public double getDouble(int row) {
    return Double.longBitsToDouble(values[row]);
  }

  public void appendLong(long value) {
    int row = addRow();
    values[row] = value;
  }

  /** Adds rows for the caller to fill in {@link #values}, and returns the number of the first. */
  public int extend(int rows) {
    return addRows(rows);
  }

  public void appendBoolean(boolean value) {
    appendLong(value ? 1 : 0);
  }

  public void appendFloat(float value) {
    appendLong(Float.floatToIntBits(value));
  }

  public void appendDouble(double value) {
    appendLong(Double.doubleToLongBits(value));
  }

  @Override
  public long bytesUsed(int from, int to) {
    return (to - from) * (Long.BYTES + 1L);
  }

  @Override
  public long bytesReserved() {
    return (long) capacity() * Long.BYTES + bytesForNulls();
  }

  @Override
  void grow(int capacity) {
    values = Arrays.copyOf(values, capacity);
  }

  @Override
  void fillNull(int row) {
    values[row] = 0;
  }

  @Override
  void copyValue(ColumnVector source, int row) {
    appendLong(((FixedVector) source).values[row]);
  }

  @Override
  void copyRange(ColumnVector source, int from, int to, int at) {
    System.arraycopy(((FixedVector) source).values, from, values, at, to - from);
  }

  @Override
  void copyRows(ColumnVector source, int[] rows, int at) {
    long[] sourceValues = ((FixedVector) source).values;
    for (int i = 0; i < rows.length; i++) {
      values[at + i] = sourceValues[rows[i]];
    }
  }

  @Override
  void writeValues(ByteBuffer target) {
    target.asLongBuffer().put(values, 0, size());
    target.position(target.position() + size() * Long.BYTES);
  }

  @Override
  void readValues(ByteBuffer source) {
    source.asLongBuffer().get(values, 0, size());
    source.position(source.position() + size() * Long.BYTES);
  }
}
