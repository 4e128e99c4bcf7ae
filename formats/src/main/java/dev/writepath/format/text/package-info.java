/**
 * Reads and writes plain text, as one string column with a row per line.
 *
 * <p>Reading starts at {@code TextFileSource}, and writing at {@link TextFileFormat}.
 */
@NullMarked
package dev.writepath.format.text;

import org.jspecify.annotations.NullMarked;
