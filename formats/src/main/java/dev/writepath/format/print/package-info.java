/**
 * What the writers of CSV, JSON and text share: the file, its encoding and its codec.
 *
 * <p>A format only turns rows into UTF-8, as a {@link RowPrinter}. Start at {@link
 * PrintingWriterFactory}.
 */
@NullMarked
package dev.writepath.format.print;

import org.jspecify.annotations.NullMarked;
