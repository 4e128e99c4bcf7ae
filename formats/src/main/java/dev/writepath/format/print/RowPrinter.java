package dev.writepath.format.print;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.value.TextBuffer;
import java.io.IOException;

/** Turns the rows of one file into text. Not thread-safe. */
@FunctionalInterface
public interface RowPrinter {
  /** Appends one row, with its line end, to the buffer that this printer was made for. */
  void print(ColumnBatch batch, int row) throws IOException;

  /** Makes the printer for each file. */
  @FunctionalInterface
  interface Factory {
    /** Appends whatever a file starts with, and returns what appends its rows. */
    RowPrinter start(TextBuffer out) throws IOException;
  }
}
