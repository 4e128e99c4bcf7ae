package dev.writepath.format.orc;

import dev.writepath.job.TaskContext;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.fs.Path;
import org.apache.orc.MemoryManager;
import org.apache.orc.Writer;

/**
 * The memory that the open files of one task share for their stripes. Used on its thread.
 *
 * <p>When they hold too much, the largest stripe is written. orc-core's own manager knows only the
 * whole heap, and never takes memory back from a file that gets no more rows.
 */
final class StripeMemory implements MemoryManager {
  private static final Map<TaskContext, StripeMemory> BY_TASK =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final long limit;
  private final Map<Path, Callback> writers = new HashMap<>();
  private final Map<Callback, Long> held = new LinkedHashMap<>();
  private long total;

  /** Half of a budget is left to the task's input, and to its sort. */
  private StripeMemory(long budget) {
    limit = Math.max(1, budget / 2);
  }

  /** The memory of the task that this thread runs. Outside a task, each caller gets its own. */
  static StripeMemory ofCurrentTask() {
    return TaskContext.current()
        .map(task -> BY_TASK.computeIfAbsent(task, key -> new StripeMemory(key.memoryBudget())))
        .orElseGet(() -> new StripeMemory(Runtime.getRuntime().maxMemory() / 2));
  }

  long limit() {
    return limit;
  }

  @Override
  public void addWriter(Path path, long requestedAllocation, Callback writer) {
    writers.put(path, writer);
  }

  @Override
  public void removeWriter(Path path) {
    Callback writer = writers.remove(path);
    if (writer != null) {
      release(writer);
    }
  }

  /** A writer calls this after each batch. */
  @Override
  public long checkMemory(long previousAllocation, Callback writer) throws IOException {
    release(writer);
    long bytes = ((Writer) writer).estimateMemory();
    held.put(writer, bytes);
    total += bytes;
    while (total > limit) {
      endStripe(Collections.max(held.entrySet(), Map.Entry.comparingByValue()).getKey());
    }
    return previousAllocation;
  }

  /** No writer calls this: {@link #checkMemory} takes its place. */
  @Override
  @SuppressWarnings("deprecation")
  public void addedRow(int rows) {}

  /** A writer that is allowed no part of its stripe size writes what it holds. */
  private void endStripe(Callback writer) throws IOException {
    release(writer);
    writer.checkMemory(/* newScale= */ 0);
    writer.checkMemory(/* newScale= */ 1);
  }

  private void release(Callback writer) {
    Long bytes = held.remove(writer);
    total -= bytes == null ? 0 : bytes;
  }
}
