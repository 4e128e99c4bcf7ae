/**
 * Reading files into column batches and writing batches to files, with a sub-package per format.
 *
 * <p>A {@link FileSource} reads and a {@link FileFormat} writes. Neither is sent to an executor:
 * each side looks them up by name in {@code Formats} and gives them the same {@link FormatContext}.
 */
@NullMarked
package dev.writepath.format;

import org.jspecify.annotations.NullMarked;
