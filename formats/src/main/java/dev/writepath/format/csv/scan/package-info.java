/** Cuts the bytes of a CSV file into records and fields, without copying them. */
@NullMarked
package dev.writepath.format.csv.scan;

import org.jspecify.annotations.NullMarked;
