package dev.writepath.data;

import java.util.List;

/**
 * Structs: one child vector per field, with the same row numbers. A null struct is null in each.
 *
 * <p>To append a row, append one value to every {@link #field} and then call {@link #endRow}.
 */
public final class StructVector extends ColumnVector {
  private final List<ColumnVector> fields;

  StructVector(StructType type) {
    super(type);
    this.fields = type.fields().stream().map(field -> ColumnVector.of(field.type())).toList();
  }

  public ColumnVector field(int index) {
    return fields.get(index);
  }

  /** Appends a row made of the value last added to each field. */
  public void endRow() {
    addRow();
  }

  @Override
  public long bytesUsed() {
    return size() + fields.stream().mapToLong(ColumnVector::bytesUsed).sum();
  }

  @Override
  void grow(int capacity) {}

  @Override
  void fillNull(int row) {
    fields.forEach(ColumnVector::appendNull);
  }

  @Override
  void copyValue(ColumnVector source, int row) {
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).appendFrom(((StructVector) source).field(i), row);
    }
    endRow();
  }

  @Override
  void truncateChildren() {
    fields.forEach(field -> field.truncate(size()));
  }
}
