/** Writes CSV with Spark's options and quoting. */
@NullMarked
package dev.writepath.format.csv.write;

import org.jspecify.annotations.NullMarked;
