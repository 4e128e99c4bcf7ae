/**
 * What the readers of CSV, JSON and text share: bytes, lines, limits and the wording of errors.
 *
 * <p>Offsets count the bytes of the text, after any decompression and in UTF-8. A split holds the
 * records that start within its range, and a file that is compressed or in another encoding is one
 * split. Start at {@link TextFiles} for the driver, and at {@link InputFile} for executors.
 */
@NullMarked
package dev.writepath.format.lines;

import org.jspecify.annotations.NullMarked;
