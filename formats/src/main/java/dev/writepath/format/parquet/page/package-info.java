/**
 * Encodes leaf columns into Parquet's version 1 pages, straight from column vectors.
 *
 * <p>parquet-java's own encoder takes one value per call, through several layers. Here a page's
 * values are gathered first, and then each step (levels, dictionary, statistics, bytes) is one loop
 * over an array. Compression, page headers and indexes stay with parquet-java's page store.
 *
 * <p>Nothing here is thread-safe. Start at {@link ColumnPageWriter}.
 */
@NullMarked
package dev.writepath.format.parquet.page;

import org.jspecify.annotations.NullMarked;
