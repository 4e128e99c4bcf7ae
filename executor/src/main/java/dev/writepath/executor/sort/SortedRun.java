package dev.writepath.executor.sort;

import dev.writepath.data.ColumnBatch;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows in sorted order, to be read once. */
@FunctionalInterface
interface SortedRun {
  /** The next rows, at least one, or null at the end. The batch is valid until the next call. */
  @Nullable ColumnBatch next() throws IOException;

  /** The run that is one sorted block. */
  static SortedRun of(ColumnBatch block) {
    Deque<ColumnBatch> unread = new ArrayDeque<>(List.of(block));
    return unread::poll;
  }
}
