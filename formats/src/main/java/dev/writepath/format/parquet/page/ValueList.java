package dev.writepath.format.parquet.page;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType;

/** Values of one column, none of them null: those of a page, or the entries of a dictionary. */
sealed interface ValueList permits LongList, BytesList {
  /** An empty list for vectors of {@code source} that are stored as {@code stored}. */
  static ValueList of(DataType source, PrimitiveType stored) {
    boolean bytes =
        source instanceof DecimalType decimal
            ? !decimal.fitsLong()
            : stored.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.BINARY;
    return bytes ? new BytesList(stored) : new LongList(stored);
  }

  int size();

  /** How many rows, from {@code from} and before {@code to}, are sure to fit in {@code room}. */
  int rowsThatFit(ColumnVector vector, int from, int to, long room);

  /** Appends those rows of a range that are not null. */
  void append(ColumnVector vector, int from, int to);

  /** Appends one value of a list of the same column. */
  void appendFrom(ValueList other, int index);

  /** Drops the values from {@code newSize} on, and keeps the memory. */
  void truncate(int newSize);

  /**
   * Fills a range of {@code ids} with each value's place among {@code entries}, to which it adds
   * those that are missing. Each class has this loop, to keep calls out of it.
   *
   * @param keys has one key for each entry, whose id is that entry's place
   */
  void identify(int from, int to, KeyTable keys, ValueList entries, int[] ids);

  /** The size of what {@link #writePlain} writes. */
  long plainBytes();

  /** Writes every value in Parquet's PLAIN encoding. */
  void writePlain(PageBuffer out);

  /** The bounds of the values, with no nulls counted. */
  Statistics<?> statistics();

  long memoryBytes();
}
