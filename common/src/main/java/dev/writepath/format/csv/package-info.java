/**
 * Reads CSV into column batches, with no object per value.
 *
 * <p>{@link CsvTokenizer} cuts bytes into records and knows nothing of schemas or files. {@link
 * CsvReader} converts its records a column at a time. A split holds the records that start within
 * its byte range, and {@link RecordFinder} finds the first of them. Start at {@link CsvFileSource}.
 */
@NullMarked
package dev.writepath.format.csv;

import org.jspecify.annotations.NullMarked;
