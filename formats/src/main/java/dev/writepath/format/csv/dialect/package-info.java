/** How a CSV file is spelt: its delimiter, quotes, header and the lines above it. */
@NullMarked
package dev.writepath.format.csv.dialect;

import org.jspecify.annotations.NullMarked;
