package dev.writepath.driver.catalog.iceberg;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Scan;

/** A read of one version of an Iceberg table. */
record IcebergScan(StagedTable.Version version) implements Scan {
  @Override
  public Identifier table() {
    return version.table();
  }
}
