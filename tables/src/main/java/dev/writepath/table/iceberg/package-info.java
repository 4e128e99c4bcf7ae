/**
 * The catalog's contracts, over standard Iceberg tables.
 *
 * <p>A transaction stages snapshots in files that nothing points at, and publishes them by swapping
 * all its tables' pointers at once. Start at {@link IcebergCatalog}, then {@link StagedTable} and
 * {@link TransactionCommit}.
 */
@NullMarked
package dev.writepath.table.iceberg;

import org.jspecify.annotations.NullMarked;
