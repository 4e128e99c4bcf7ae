/** Reads CSV into column batches. Start at {@link dev.writepath.format.csv.CsvFileSource}. */
@NullMarked
package dev.writepath.format.csv;

import org.jspecify.annotations.NullMarked;
