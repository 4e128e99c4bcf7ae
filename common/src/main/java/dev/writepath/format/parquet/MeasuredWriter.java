package dev.writepath.format.parquet;

import dev.writepath.commit.table.FileMetrics;
import dev.writepath.format.OutputWriter;

/** The writer of a table's file, which can say what the file holds without reading it back. */
public interface MeasuredWriter extends OutputWriter {
  /** Call after {@link #finish}. */
  FileMetrics metrics();
}
