/**
 * Spark's types, and the column batches in which rows move.
 *
 * <p>A batch and its vectors are filled by appending, and are reused: whoever is handed one copies
 * what it wants to keep. Every value may be null. Start at {@link ColumnBatch}.
 */
@NullMarked
package dev.writepath.data;

import org.jspecify.annotations.NullMarked;
