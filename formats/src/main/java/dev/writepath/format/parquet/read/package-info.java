/**
 * Reads Parquet files into batches. parquet-java reads the footers and finds the pages, which are
 * decoded here a run of rows at a time.
 *
 * <p>{@code ParquetFileSchema} turns a footer's schema into {@code StoredColumn}s, which hide the
 * many layouts of lists and maps. {@code ColumnMatcher} alone decides which of them feeds which
 * wanted column. A {@code LeafReader} gives a leaf's levels and values, and {@code Assembler}s
 * rebuild the columns from them. Start at {@link dev.writepath.format.parquet.read.ParquetInput}.
 */
@NullMarked
package dev.writepath.format.parquet.read;

import org.jspecify.annotations.NullMarked;
