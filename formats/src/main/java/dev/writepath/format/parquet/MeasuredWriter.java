package dev.writepath.format.parquet;

import dev.writepath.format.OutputWriter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/** The writer of a table's file, which can say what the file holds without reading it back. */
public interface MeasuredWriter extends OutputWriter {
  /** Call after {@link #finish}. */
  ParquetMetadata footer();
}
