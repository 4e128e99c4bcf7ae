package dev.writepath.data;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** The values of one column for a run of rows. Grows as it is appended to. Not thread-safe. */
public abstract sealed class ColumnVector
    permits FixedVector, BytesVector, ListVector, StructVector {
  static final int FIRST_CAPACITY = 16;

  private final DataType type;

  /** Empty until the first null, which many columns never have. From then on, one for each row. */
  private boolean[] nulls = {};

  private int capacity = FIRST_CAPACITY;
  private int nullCount;
  private int size;

  ColumnVector(DataType type) {
    this.type = type;
  }

  /** An empty vector of the class that holds values of {@code type}. */
  public static ColumnVector of(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN,
          BYTE,
          SHORT,
          INT,
          LONG,
          FLOAT,
          DOUBLE,
          DATE,
          TIMESTAMP,
          TIMESTAMP_NTZ,
          YEAR_MONTH_INTERVAL,
          DAY_TIME_INTERVAL ->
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
    return nullCount > 0 && nulls[row];
  }

  /** When false, a loop may skip {@link #isNull}. */
  public final boolean hasNulls() {
    return nullCount > 0;
  }

  public final void appendNull() {
    fillNull(addNullRow());
  }

  /** Appends a copy of one row of {@code source}, which has this vector's type. */
  public final void appendFrom(ColumnVector source, int row) {
    if (source.isNull(row)) {
      appendNull();
    } else {
      copyValue(source, row);
    }
  }

  /** Appends the rows of {@code source} from {@code from} up to {@code to}. */
  public final void appendRange(ColumnVector source, int from, int to) {
    int at = addRows(to - from);
    if (source.hasNulls()) {
      reserveNulls();
      for (int row = from; row < to; row++) {
        setNull(at + row - from, source.nulls[row]);
      }
    }
    copyRange(source, from, to, at);
  }

  /** Gathers the given rows of {@code source}, in the order given. */
  public final void appendRows(ColumnVector source, int[] rows) {
    int at = addRows(rows.length);
    if (source.hasNulls()) {
      reserveNulls();
      for (int i = 0; i < rows.length; i++) {
        setNull(at + i, source.nulls[rows[i]]);
      }
    }
    copyRows(source, rows, at);
  }

  /** Puts every row into {@code target}, in exactly {@link #bytesUsed()} bytes. */
  public final void writeTo(ByteBuffer target) {
    for (int row = 0; row < size; row++) {
      target.put((byte) (isNull(row) ? 1 : 0));
    }
    writeValues(target);
  }

  /** Replaces this vector's rows with those that {@link #writeTo} wrote. */
  public final void readFrom(ByteBuffer source, int rows) {
    truncate(0);
    addRows(rows);
    reserveNulls();
    for (int row = 0; row < rows; row++) {
      setNull(row, source.get() != 0);
    }
    readValues(source);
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
  public final long bytesUsed() {
    return bytesUsed(0, size);
  }

  /** About how much memory the rows from {@code from} up to {@code to} take. */
  public abstract long bytesUsed(int from, int to);

  /** About how much memory the vector takes, with its spare capacity. */
  public abstract long bytesReserved();

  final int capacity() {
    return capacity;
  }

  /** The part of {@link #bytesReserved} that marks the nulls. */
  final int bytesForNulls() {
    return nulls.length;
  }

  /** Makes room for one more row, which is not null, and returns its number. */
  final int addRow() {
    if (size == capacity) {
      resize(size * 2);
    }
    return size++;
  }

  /** Like {@link #addRow}, for a row that is null. */
  final int addNullRow() {
    int row = addRow();
    reserveNulls();
    setNull(row, true);
    return row;
  }

  /**
   * The new length of an array that holds {@code used} elements and has to hold {@code needed}. One
   * that is filled in one go gets only enough to spare for a refill of about the same size.
   */
  static int grownLength(int used, int needed) {
    return Math.max(needed, Math.max(needed + needed / 32, used * 2));
  }

  /** Like {@link #addRow}, for several rows. Returns the number of the first. */
  final int addRows(int count) {
    int first = size;
    size = Math.addExact(first, count);
    if (size > capacity) {
      resize(grownLength(first, size));
    }
    return first;
  }

  private void resize(int rows) {
    capacity = rows;
    grow(rows);
    if (nulls.length > 0) {
      reserveNulls();
    }
  }

  private void reserveNulls() {
    if (nulls.length < capacity) {
      nulls = Arrays.copyOf(nulls, capacity);
    }
  }

  private void setNull(int newRow, boolean isNull) {
    nulls[newRow] = isNull;
    nullCount += isNull ? 1 : 0;
  }

  abstract void grow(int capacity);

  abstract void fillNull(int row);

  abstract void copyValue(ColumnVector source, int row);

  /** Fills the rows just added, of which {@code at} is the first. */
  abstract void copyRange(ColumnVector source, int from, int to, int at);

  /** Fills the rows just added, of which {@code at} is the first. */
  abstract void copyRows(ColumnVector source, int[] rows, int at);

  abstract void writeValues(ByteBuffer target);

  abstract void readValues(ByteBuffer source);

  void truncateChildren() {}
}
