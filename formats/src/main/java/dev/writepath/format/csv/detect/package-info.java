/** Finds a CSV file's delimiter, title and header from its first records. */
@NullMarked
package dev.writepath.format.csv.detect;

import org.jspecify.annotations.NullMarked;
