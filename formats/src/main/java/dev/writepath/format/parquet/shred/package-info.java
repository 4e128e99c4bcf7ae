/**
 * Writes a column through parquet-java's column writers: a nested one, or a flat one that needs
 * more than the faster encoder of the package {@code page} does. Start at {@link
 * dev.writepath.format.parquet.shred.ShreddingColumnWriter}.
 */
@NullMarked
package dev.writepath.format.parquet.shred;

import org.jspecify.annotations.NullMarked;
