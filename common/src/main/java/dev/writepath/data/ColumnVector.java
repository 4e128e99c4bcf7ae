package dev.writepath.data;

import java.util.Arrays;

/** The values of one column for a run of rows. Grows as it is appended to. Not thread-safe. */
public abstract sealed class ColumnVector
    permits FixedVector, BytesVector, ListVector, StructVector {
  static final int FIRST_CAPACITY = 16;

  private final DataType type;
  private boolean[] nulls = new boolean[FIRST_CAPACITY];
  private int nullCount;
  private int size;

  ColumnVector(DataType type) {
    this.type = type;
  }

  /** An empty vector of the class that holds values of {@code type}. */
  public static ColumnVector of(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DATE, TIMESTAMP, TIMESTAMP_NTZ ->
          new FixedVector(type);
      case DECIMAL ->
          ((DecimalType) type).fitsLong() ? new FixedVector(type) : new BytesVector(type);
      case STRING, BINARY -> new BytesVector(type);
      case ARRAY -> new ListVector(type, ((ArrayType) type).element());
      case MAP -> new ListVector(type, ((MapType) type).entry());
      case STRUCT -> new StructVector((StructType) type);
    };
  }

  public final DataType type() {
    return type;
  }

  public final int size() {
    return size;
  }

  public final boolean isNull(int row) {
    return nulls[row];
  }

  /** When false, a loop may skip {@link #isNull}. */
  public final boolean hasNulls() {
    return nullCount > 0;
  }

  public final void appendNull() {
    int row = addRow();
    nulls[row] = true;
    nullCount++;
    fillNull(row);
  }

  /** Appends a copy of one row of {@code source}, which has this vector's type. */
  public final void appendFrom(ColumnVector source, int row) {
    if (source.isNull(row)) {
      appendNull();
    } else {
      copyValue(source, row);
    }
  }

  /** Drops the rows from {@code rows} on, and keeps the memory. */
  public final void truncate(int rows) {
    for (int row = rows; row < size && nullCount > 0; row++) {
      if (nulls[row]) {
        nulls[row] = false;
        nullCount--;
      }
    }
    size = Math.min(size, rows);
    truncateChildren();
  }

  /** About how much memory the rows now held take. */
  public abstract long bytesUsed();

  /** Makes room for one more row, which is not null, and returns its number. */
  final int addRow() {
    if (size == nulls.length) {
      nulls = Arrays.copyOf(nulls, size * 2);
      grow(size * 2);
    }
    return size++;
  }

  abstract void grow(int capacity);

  abstract void fillNull(int row);

  abstract void copyValue(ColumnVector source, int row);

  void truncateChildren() {}
}
