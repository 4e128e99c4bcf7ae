package dev.writepath.driver.catalog;

import dev.writepath.data.StructType;
import java.util.List;
import java.util.Optional;

/** Finds and creates tables. */
public interface CatalogPlugin {
  /** A transaction's catalog has the name of the catalog that began it. */
  String name();

  /**
   * The table of that name, if there is one. A transaction keeps seeing the state that it first
   * loaded, with its own writes on top. Outside a transaction the table is read-only.
   */
  Optional<Table> loadTable(Identifier identifier);

  /**
   * Stages an empty table, which others see once the transaction commits.
   *
   * @throws WriteException {@code TABLE_OR_VIEW_ALREADY_EXISTS} if this catalog sees such a table
   * @throws IllegalStateException outside a transaction
   */
  Table createTable(Identifier identifier, StructType schema, List<String> partitionBy);
}
