/**
 * The catalog of a warehouse on HDFS or S3, which needs no database: numbered files, each with
 * every table's pointer.
 *
 * <p>Whoever creates the next file has committed. None is ever changed. Old ones are removed only
 * below a floor that is raised first, so a writer that stalled and takes a number for a second time
 * finds out. Start at {@link PointerLog}.
 */
@NullMarked
package dev.writepath.table.pointer.log;

import org.jspecify.annotations.NullMarked;
