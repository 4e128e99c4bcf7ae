/**
 * Writes to tables: the driver's side of a transaction, and the job that writes a table's files.
 *
 * <p>All reading and writing goes through the transaction's catalog, and nothing is visible before
 * its commit. Start at {@link dev.writepath.driver.table.TableTransaction}.
 */
@NullMarked
package dev.writepath.driver.table;

import org.jspecify.annotations.NullMarked;
