/**
 * What the readers of CSV, JSON and text share: bytes, lines, limits and the wording of errors.
 *
 * <p>Offsets count the bytes of the text, after any decompression. A split holds the records that
 * start within its range, and a compressed file is one split. Start at {@link InputFile}.
 */
@NullMarked
package dev.writepath.format.lines;

import org.jspecify.annotations.NullMarked;
