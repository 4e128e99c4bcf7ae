package dev.writepath.driver.catalog;

import dev.writepath.data.StructType;
import dev.writepath.format.FileSplit;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** A read of one state of a table, planned down to its files. Immutable. */
public interface Scan {
  Identifier table();

  StructType readSchema();

  /** The table's folder. */
  Path location();

  /** Whole Parquet files, each with the options under which it reads as {@link #readSchema}. */
  List<FileSplit> files();
}
