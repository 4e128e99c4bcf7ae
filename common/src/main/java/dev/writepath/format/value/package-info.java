/**
 * Turns UTF-8 text into typed values and back, for every format that spells its values out.
 *
 * <p>Text that a type cannot hold does not fit: no digit and no time of day is dropped to make it.
 * Only floating-point types round. Start at {@link ValueParser} for reading, and at {@link
 * PrintFormats} for writing.
 */
@NullMarked
package dev.writepath.format.value;

import org.jspecify.annotations.NullMarked;
