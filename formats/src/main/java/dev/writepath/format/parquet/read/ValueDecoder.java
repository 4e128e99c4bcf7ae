package dev.writepath.format.parquet.read;

import dev.writepath.data.ColumnVector;
import org.apache.parquet.column.ColumnReader;

/** Appends the value at which a reader stands, which is not null. Used by one thread. */
@FunctionalInterface
interface ValueDecoder {
  void append(ColumnReader reader, ColumnVector vector);
}
