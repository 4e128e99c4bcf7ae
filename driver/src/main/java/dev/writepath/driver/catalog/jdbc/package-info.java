/**
 * The database behind a catalog: one row a table, pointing at its current metadata file.
 *
 * <p>The layout is that of Iceberg's {@code JdbcCatalog}, so either can open what the other made.
 * Nothing here reads a table's files. Start at {@link Pointers}.
 */
@NullMarked
package dev.writepath.driver.catalog.jdbc;

import org.jspecify.annotations.NullMarked;
