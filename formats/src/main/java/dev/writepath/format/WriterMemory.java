package dev.writepath.format;

import dev.writepath.job.TaskContext;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * The memory that the open files of one task share for the rows that they buffer. Used on its
 * thread.
 *
 * <p>When they hold too much, the largest buffer is written, whichever file it belongs to. Equal
 * shares would not do: a file that gets no more rows would never give back what it took.
 */
public final class WriterMemory {
  /** Something that holds memory, and can give all of it back. */
  public interface Holder {
    /** Writes what is held to its file, and then calls {@link #release}. */
    void flush() throws IOException;
  }

  private static final Map<TaskContext, WriterMemory> BY_TASK =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final long limit;
  private final Map<Holder, Long> held = new LinkedHashMap<>();
  private long total;

  /** Half of a budget is left to the task's input, and to its sort. */
  private WriterMemory(long budget) {
    limit = Math.max(1, budget / 2);
  }

  /** The memory of the task that this thread runs. Outside a task, each caller gets its own. */
  public static WriterMemory ofCurrentTask() {
    return TaskContext.current()
        .map(task -> BY_TASK.computeIfAbsent(task, key -> new WriterMemory(key.memoryBudget())))
        .orElseGet(() -> new WriterMemory(Runtime.getRuntime().maxMemory() / 2));
  }

  public long limit() {
    return limit;
  }

  /** Records how much {@code holder} holds, and flushes holders until all fit. */
  public void hold(Holder holder, long bytes) throws IOException {
    Long before = held.put(holder, bytes);
    total += before == null ? bytes : bytes - before;
    while (total > limit) {
      Collections.max(held.entrySet(), Map.Entry.comparingByValue()).getKey().flush();
    }
  }

  public void release(Holder holder) {
    Long before = held.remove(holder);
    total -= before == null ? 0 : before;
  }
}
