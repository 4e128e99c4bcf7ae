package dev.writepath.layout;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import java.util.Arrays;
import java.util.List;

/**
 * Spreads rows over numbered buckets, as Spark's {@code pmod(hash(columns), count)} does.
 *
 * @param columns the positions of the columns to hash, of any type that holds no map
 * @param sortColumns the positions of the columns that order the rows within a bucket
 */
public record Buckets(int count, List<Integer> columns, List<Integer> sortColumns) {
  private static final int SEED = 42;

  /** Appends the bucket of each row of {@code batch} to {@code ids}. */
  public void assign(ColumnBatch batch, FixedVector ids) {
    int[] hashes = new int[batch.size()];
    Arrays.fill(hashes, SEED);
    for (int index : columns) {
      ColumnVector column = batch.column(index);
      ValueHash function = ValueHash.of(column.type());
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = function.hash(column, row, hashes[row]);
      }
    }
    for (int hash : hashes) {
      ids.appendLong(Math.floorMod(hash, count));
    }
  }
}
