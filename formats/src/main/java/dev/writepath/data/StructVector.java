package dev.writepath.data;

import java.nio.ByteBuffer;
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

  /** Appends a null row, for which each field has its null already. */
  public void endNullRow() {
    addNullRow();
  }

  @Override
  public long bytesUsed(int from, int to) {
    long bytes = (long) to - from;
    for (ColumnVector field : fields) {
      bytes += field.bytesUsed(from, to);
    }
    return bytes;
  }

  @Override
  public long bytesReserved() {
    return bytesForNulls() + fields.stream().mapToLong(ColumnVector::bytesReserved).sum();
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
  void copyRange(ColumnVector source, int from, int to, int at) {
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).appendRange(((StructVector) source).field(i), from, to);
    }
  }

  @Override
  void copyRows(ColumnVector source, int[] rows, int at) {
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).appendRows(((StructVector) source).field(i), rows);
    }
  }

  @Override
  void writeValues(ByteBuffer target) {
    fields.forEach(field -> field.writeTo(target));
  }

  @Override
  void readValues(ByteBuffer source) {
    fields.forEach(field -> field.readFrom(source, size()));
  }

  @Override
  void truncateChildren() {
    fields.forEach(field -> field.truncate(size()));
  }
}
