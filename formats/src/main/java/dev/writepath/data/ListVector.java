package dev.writepath.data;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Arrays or maps: each row is a range of one child vector. The child of a map is a {@link
 * StructVector} of key and value.
 *
 * <p>To append a row, append its elements to {@link #elements} and then call {@link #endRow}.
 */
public final class ListVector extends ColumnVector {
  private final ColumnVector elements;
  private int[] offsets = new int[FIRST_CAPACITY + 1];

  ListVector(DataType type, DataType element) {
    super(type);
    this.elements = ColumnVector.of(element);
  }

  public ColumnVector elements() {
    return elements;
  }

  public int start(int row) {
    return offsets[row];
  }

  public int end(int row) {
    return offsets[row + 1];
  }

  /** Appends a row made of the elements added since the last one. */
  public void endRow() {
    endRowAt(elements.size());
  }

  /** Appends a row made of the elements from the last row's end up to {@code end}. */
  public void endRowAt(int end) {
    int row = addRow();
    offsets[row + 1] = end;
  }

  @Override
  public long bytesUsed(int from, int to) {
    return elements.bytesUsed(offsets[from], offsets[to]) + (to - from) * (Integer.BYTES + 1L);
  }

  @Override
  public long bytesReserved() {
    return elements.bytesReserved() + (long) capacity() * Integer.BYTES + bytesForNulls();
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
    ListVector list = (ListVector) source;
    for (int i = list.start(row); i < list.end(row); i++) {
      elements.appendFrom(list.elements, i);
    }
    endRow();
  }

  @Override
  void copyRange(ColumnVector source, int from, int to, int at) {
    ListVector list = (ListVector) source;
    Offsets.copyRange(list.offsets, from, to, offsets, at);
    elements.appendRange(list.elements, list.offsets[from], list.offsets[to]);
  }

  @Override
  void copyRows(ColumnVector source, int[] rows, int at) {
    ListVector list = (ListVector) source;
    Offsets.copyRows(list.offsets, rows, offsets, at);
    int[] elementRows = new int[offsets[size()] - offsets[at]];
    int count = 0;
    for (int row : rows) {
      for (int element = list.start(row); element < list.end(row); element++) {
        elementRows[count++] = element;
      }
    }
    elements.appendRows(list.elements, elementRows);
  }

  @Override
  void writeValues(ByteBuffer target) {
    Offsets.write(offsets, size(), target);
    elements.writeTo(target);
  }

  @Override
  void readValues(ByteBuffer source) {
    Offsets.read(source, offsets, size());
    elements.readFrom(source, offsets[size()]);
  }

  @Override
  void truncateChildren() {
    elements.truncate(offsets[size()]);
  }
}
