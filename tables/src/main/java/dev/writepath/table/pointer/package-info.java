/**
 * The pointer from a table's name to its current metadata file, whose swap is the commit. The
 * sub-packages keep pointers in a database, and in a log of files.
 */
@NullMarked
package dev.writepath.table.pointer;

import org.jspecify.annotations.NullMarked;
