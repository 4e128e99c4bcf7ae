/**
 * Writes ORC as Spark does, and reads anyone's.
 *
 * <p>orc-core encodes and decodes the files. This package moves values between its vectors and
 * ours, bounds its memory, and explains its errors. Start at {@link OrcFileFormat} or {@link
 * OrcFileSource}.
 */
@NullMarked
package dev.writepath.format.orc;

import org.jspecify.annotations.NullMarked;
