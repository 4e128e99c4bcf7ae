package dev.writepath.executor.sort;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.BatchReader;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.TaskContext;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of another reader, sorted by some of their columns in Spark's order: ascending, nulls
 * first, and ties as they came. The first {@link #next} reads all of the input.
 */
public final class SortingReader implements BatchReader {
  private final BatchReader input;
  private final TaskContext context;
  private final ExternalSorter sorter;
  private @Nullable SortedRun sorted;

  /**
   * Wraps {@code input}, and takes over closing it.
   *
   * @param pool the job's, for rows of the input's schema
   * @param keyColumns positions in that schema, of any type that holds no map
   * @param context gives the memory budget, and the folder for what exceeds it
   */
  public SortingReader(
      BatchReader input, BlockPool pool, List<Integer> keyColumns, TaskContext context) {
    this.input = input;
    this.context = context;
    this.sorter = new ExternalSorter(pool, keyColumns, context);
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    if (sorted == null) {
      sorted = sortInput();
    }
    context.checkNotKilled();
    try {
      return sorted.next();
    } catch (IOException e) {
      throw spillFailed(e);
    }
  }

  @Override
  public long bytesRead() {
    return input.bytesRead();
  }

  @Override
  public void close() throws IOException {
    sorted = null;
    try (input) {
      sorter.close();
    }
  }

  private SortedRun sortInput() throws IOException {
    while (true) {
      ColumnBatch batch = input.next();
      try {
        if (batch == null) {
          return sorter.sorted();
        }
        sorter.add(batch);
      } catch (IOException e) {
        throw spillFailed(e);
      }
    }
  }

  private WriteException spillFailed(IOException cause) throws IOException {
    if (Failures.isKill(context)) {
      throw cause;
    }
    return Condition.TASK_FAILED.error(
        cause,
        "The task's rows do not fit in memory, and sorting them on the executor's local disk"
            + " failed: %s. Free some space there, or raise --executor-memory.",
        Failures.describe(cause));
  }
}
