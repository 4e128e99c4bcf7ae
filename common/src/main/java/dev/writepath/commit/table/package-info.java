/**
 * The executors' half of a write to a table: files go to their final place, and are described to
 * the driver, whose transaction publishes them.
 *
 * <p>Nothing here knows the table's format. Start at {@link
 * dev.writepath.commit.table.DelayedCommitProtocol}.
 */
@NullMarked
package dev.writepath.commit.table;

import org.jspecify.annotations.NullMarked;
