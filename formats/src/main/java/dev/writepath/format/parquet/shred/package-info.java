/**
 * Writes a leaf through parquet-java's column writers, where it needs more than the faster encoder
 * of the package {@code page} does. Start at {@link ValueByValueColumnWriter}.
 */
@NullMarked
package dev.writepath.format.parquet.shred;

import org.jspecify.annotations.NullMarked;
