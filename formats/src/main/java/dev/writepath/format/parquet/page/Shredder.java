package dev.writepath.format.parquet.page;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.ListVector;
import java.util.Arrays;

/**
 * Works out the repetition and definition levels of one leaf for a run of rows.
 *
 * <p>It starts with an entry for each row, and goes down the leaf's path with one loop for each
 * step. A value that is not null raises its entry's definition level, and a list replaces its entry
 * by one for each element. The leaves of a row group take turns with one shredder.
 */
public final class Shredder {
  private int[] repetitions = {};
  private int[] definitions = {};
  private int[] spareRepetitions = {};
  private int[] spareDefinitions = {};
  private int entries;

  /** Entries below this level ended at a null or empty list, and have no row in deeper vectors. */
  private int presentAt;

  /** Replaces the levels with those of the rows from {@code from} up to {@code to}. */
  public void shred(LeafPath leaf, ColumnBatch batch, int from, int to) {
    entries = 0;
    startNextLevels(to - from);
    entries = to - from;
    Arrays.fill(repetitions, 0, entries, 0);
    Arrays.fill(definitions, 0, entries, 0);
    presentAt = 0;
    ColumnVector vector = batch.column(leaf.column());
    int first = from;
    int last = to;
    int level = 1;
    int depth = 0;
    countValues(vector, first);
    for (LeafPath.Step step : leaf.steps()) {
      if (vector instanceof ListVector list) {
        expand(list, first, list.start(last) - list.start(first), ++level, ++depth);
        first = list.start(first);
        last = list.start(last);
      }
      vector = step.from(vector);
      if (step.isOptional()) {
        countValues(vector, first);
        level++;
      }
    }
  }

  public int entries() {
    return entries;
  }

  public int[] repetitions() {
    return repetitions;
  }

  public int[] definitions() {
    return definitions;
  }

  public long memoryBytes() {
    return 2L * (repetitions.length + spareRepetitions.length) * Integer.BYTES;
  }

  /** Whatever lies in a null struct is null itself, so an entry that has ended is never raised. */
  private void countValues(ColumnVector vector, int first) {
    int[] levels = definitions;
    int least = presentAt;
    if (!vector.hasNulls()) {
      for (int i = 0; i < entries; i++) {
        levels[i] += (least - levels[i] - 1) >>> (Integer.SIZE - 1);
      }
      return;
    }
    for (int i = 0, row = first; i < entries; i++) {
      if (levels[i] >= least) {
        levels[i] += vector.isNull(row++) ? 0 : 1;
      }
    }
  }

  private void expand(ListVector list, int first, int elements, int elementLevel, int depth) {
    int[] oldRepetitions = repetitions;
    int[] oldDefinitions = definitions;
    startNextLevels(elements);
    int count = 0;
    for (int i = 0, row = first; i < entries; i++) {
      int length = 0;
      if (oldDefinitions[i] >= presentAt) {
        length = list.end(row) - list.start(row);
        row++;
      }
      repetitions[count] = oldRepetitions[i];
      definitions[count++] = length == 0 ? oldDefinitions[i] : elementLevel;
      for (int element = 1; element < length; element++) {
        repetitions[count] = depth;
        definitions[count++] = elementLevel;
      }
    }
    entries = count;
    presentAt = elementLevel;
  }

  /** Swaps in the spare arrays, with room for the entries and {@code more}. */
  private void startNextLevels(int more) {
    int needed = Math.addExact(entries, more);
    boolean fits = needed <= spareRepetitions.length;
    int[] nextRepetitions = fits ? spareRepetitions : new int[needed + needed / 8];
    int[] nextDefinitions = fits ? spareDefinitions : new int[nextRepetitions.length];
    spareRepetitions = repetitions;
    spareDefinitions = definitions;
    repetitions = nextRepetitions;
    definitions = nextDefinitions;
  }
}
