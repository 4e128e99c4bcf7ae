/** Prints values as Spark does. Start at {@link dev.writepath.format.value.print.PrintFormats}. */
@NullMarked
package dev.writepath.format.value.print;

import org.jspecify.annotations.NullMarked;
