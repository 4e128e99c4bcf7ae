/**
 * Writes Parquet files as Spark 4.3.0 does: the same types, footer keys, codecs and options.
 *
 * <p>The {@code page} package encodes the values, and parquet-java lays out the file around them.
 * Whatever holds for a whole job is worked out once, so that a file costs little to open. Start at
 * {@link ParquetFileFormat}.
 */
@NullMarked
package dev.writepath.format.parquet;

import org.jspecify.annotations.NullMarked;
