package dev.writepath.format.value;

import dev.writepath.data.ColumnVector;

/** Spells out the values of one type. Not thread-safe. */
@FunctionalInterface
public interface ValuePrinter {
  /** Appends the text of a row that is not null. */
  void print(ColumnVector vector, int row, TextBuffer out);
}
