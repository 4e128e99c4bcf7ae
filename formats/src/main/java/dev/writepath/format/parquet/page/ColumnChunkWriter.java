package dev.writepath.format.parquet.page;

import dev.writepath.data.ColumnBatch;
import java.io.IOException;

/** Writes one leaf column of one row group to a page store. */
public interface ColumnChunkWriter {
  /** Appends the rows from {@code from} up to {@code to}, and keeps no reference to the batch. */
  void write(ColumnBatch batch, int from, int to) throws IOException;

  /** Ends the open page early, if this writer can. */
  default void endPage() throws IOException {}

  /** Hands the store whatever it has not seen yet. Nothing is written after this. */
  void finish() throws IOException;

  /** About how much the column would add to the file, counting open pages as uncompressed. */
  long encodedBytes();

  /** About how much memory the column holds, here and in the store. */
  long memoryBytes();
}
