package dev.writepath.executor.writer;

import dev.writepath.data.ColumnBatch;
import dev.writepath.executor.sort.RowOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses between sorting a task's rows by partition and bucket, and keeping their files open. */
public final class PartitioningWriters {
  /** With more keys, a batch has too few rows for each, and the open files outgrow the cache. */
  private static final int FEW_KEYS = 16;

  /** Leaves room for keys that the first rows lack. */
  private static final int WRITERS_FOR_FEW_KEYS = 2 * FEW_KEYS;

  private PartitioningWriters() {}

  /**
   * How many files the task keeps open before it sorts. A task of less than a batch sorts, as in
   * Spark, since that costs it nothing.
   *
   * @param first the task's first rows, if it has any
   */
  public static int maxConcurrent(WriteJobDescription description, @Nullable ColumnBatch first) {
    return description
        .maxConcurrentWriters()
        .orElseGet(
            () ->
                first != null && isFull(first) && hasFewKeys(first, description.keyColumns())
                    ? WRITERS_FOR_FEW_KEYS
                    : 0);
  }

  private static boolean isFull(ColumnBatch batch) {
    return batch.size() >= ColumnBatch.TARGET_ROWS / 4
        || batch.bytesUsed() >= ColumnBatch.TARGET_BYTES / 4;
  }

  private static boolean hasFewKeys(ColumnBatch batch, List<Integer> keyColumns) {
    ColumnBatch keys = batch.select(keyColumns);
    List<Integer> all = IntStream.range(0, keyColumns.size()).boxed().toList();
    ColumnBatch sorted = new ColumnBatch(keys.schema());
    sorted.appendRows(keys, new RowOrder(keys.schema(), all).sort(keys));
    KeyChanges changes = new KeyChanges(sorted, all);
    int row = 0;
    for (int count = 0; count < FEW_KEYS && row < sorted.size(); count++) {
      row = changes.nextAfter(row);
    }
    return row == sorted.size();
  }
}
