package dev.writepath.table.pointer;

import dev.writepath.driver.catalog.Identifier;
import org.jspecify.annotations.Nullable;

/**
 * One table's part in a commit.
 *
 * @param expected the metadata file that its row must point at, or null if it must have no row
 * @param next the file to point at afterwards, or null if the table is only checked
 */
public record Swap(Identifier table, @Nullable String expected, @Nullable String next) {}
