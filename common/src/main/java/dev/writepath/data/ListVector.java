package dev.writepath.data;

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
    int row = addRow();
    offsets[row + 1] = elements.size();
  }

  @Override
  public long bytesUsed() {
    return elements.bytesUsed() + size() * (Integer.BYTES + 1L);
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
  void truncateChildren() {
    elements.truncate(offsets[size()]);
  }
}
