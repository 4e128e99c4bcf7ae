/**
 * Reads CSV into column batches and writes it from them, with no object per value.
 *
 * <p>{@link CsvTokenizer} cuts bytes into records and knows nothing of schemas or files. {@link
 * CsvReader} converts its records a column at a time. A split holds the records that start within
 * its byte range, and {@link RecordFinder} finds the first of them. On the driver, {@link
 * CsvFileDetection} settles what was not given from a sample of each file, and {@link CsvInspector}
 * joins the results. Start at {@link CsvFileSource} for reading, and at {@link CsvFileFormat} for
 * writing.
 */
@NullMarked
package dev.writepath.format.csv;

import org.jspecify.annotations.NullMarked;
