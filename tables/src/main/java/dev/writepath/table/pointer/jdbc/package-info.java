/**
 * The database behind a catalog: one row a table, pointing at its current metadata file.
 *
 * <p>The layout is that of Iceberg's {@code JdbcCatalog}, so either can open what the other made.
 * Nothing here reads a table's files. Start at {@link Pointers}.
 *
 * <p>{@link PointerStore} is what a database offers a catalog, and so what the log that stands in
 * for one on a store has to offer too.
 */
@NullMarked
package dev.writepath.table.pointer.jdbc;

import dev.writepath.table.pointer.PointerStore;
import org.jspecify.annotations.NullMarked;
