/**
 * Reads Parquet files into batches, through parquet-java's column readers.
 *
 * <p>{@code StoredSchema} turns a footer's schema into {@code StoredColumn}s, which hide the many
 * layouts of lists and maps. {@code ColumnMatcher} alone decides which of them feeds which wanted
 * column. {@code Assembler}s rebuild the values. Start at {@link
 * dev.writepath.format.parquet.read.ParquetInput}.
 */
@NullMarked
package dev.writepath.format.parquet.read;

import org.jspecify.annotations.NullMarked;
