package dev.writepath.driver.catalog.iceberg;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Table;

/** An Iceberg table as one catalog sees it. */
public final class IcebergTable implements Table {
  private final StagedTable staged;

  IcebergTable(StagedTable staged) {
    this.staged = staged;
  }

  @Override
  public Identifier identifier() {
    return staged.identifier();
  }

  public StagedTable staged() {
    return staged;
  }
}
