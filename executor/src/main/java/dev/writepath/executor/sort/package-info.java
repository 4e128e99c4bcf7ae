/**
 * Sorts a task's rows in bounded memory: stable, ascending, nulls first.
 *
 * <p>Rows are sorted in blocks small enough for the processor's cache. Each sorted block is a run;
 * when the runs fill the budget the oldest are merged into one longer run on disk. The merge moves
 * stretches of rows at a time, so few distinct keys cost few comparisons. Everything here belongs
 * to the attempt's thread. Start at {@link SortingReader}.
 */
@NullMarked
package dev.writepath.executor.sort;

import org.jspecify.annotations.NullMarked;
