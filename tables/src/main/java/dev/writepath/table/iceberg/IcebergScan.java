package dev.writepath.table.iceberg;

import dev.writepath.data.StructType;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Scan;
import dev.writepath.format.FileSplit;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** A read of one version of an Iceberg table. */
record IcebergScan(
    StagedTable.Version version, StructType readSchema, Path location, List<FileSplit> files)
    implements Scan {
  @Override
  public Identifier table() {
    return version.table();
  }
}
