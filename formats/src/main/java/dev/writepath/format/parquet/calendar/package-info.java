/**
 * Dates and timestamps in files of Spark 2 and Hive, which count days before October 1582 in the
 * Julian calendar. Start at {@link dev.writepath.format.parquet.calendar.Rebase}.
 */
@NullMarked
package dev.writepath.format.parquet.calendar;

import org.jspecify.annotations.NullMarked;
