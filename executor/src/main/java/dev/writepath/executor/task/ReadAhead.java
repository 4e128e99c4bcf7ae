package dev.writepath.executor.task;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.writepath.data.ColumnBatch;
import dev.writepath.format.BatchReader;
import dev.writepath.job.TaskContext;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Another reader's rows, read on a second thread for as long as the executor has an idle slot.
 *
 * <p>The last tasks of a job, or its only one, then use two cores. Only one thread at a time is in
 * the reader, and its batches are copied, since it fills them again.
 */
final class ReadAhead implements BatchReader {
  /** A task that ends within this many batches would not repay a thread. */
  static final int FIRST_BATCHES = 32;

  /** Enough to keep reading while the writer compresses a page of every column. */
  private static final long AHEAD_BYTES = 4L * ColumnBatch.TARGET_BYTES;

  private static final int AHEAD_BATCHES = 16;

  /**
   * Batches that were read in one go.
   *
   * @param hasLast whether {@code last} follows the copies, and the reader must wait until it is
   *     used
   * @param last null at the end of the input, or else the reader's own batch, too large to copy
   */
  private record Run(List<ColumnBatch> copies, boolean hasLast, @Nullable ColumnBatch last) {}

  private final BatchReader input;
  private final TaskContext context;
  private final Queue<ColumnBatch> spare = new ConcurrentLinkedQueue<>();
  private final Deque<ColumnBatch> ready = new ArrayDeque<>();
  private @Nullable ExecutorService thread;
  private @Nullable Future<Run> pending;
  private @Nullable Run current;
  private @Nullable ColumnBatch lent;
  private long batches;
  private volatile long bytesRead;

  /** Wraps {@code input}, and takes over closing it. */
  ReadAhead(BatchReader input, TaskContext context) {
    this.input = input;
    this.context = context;
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    if (lent != null) {
      spare.add(lent);
    }
    if (ready.isEmpty() && current == null && (pending != null || isWorthAThread())) {
      Run run = pending == null ? readRun() : await(pending);
      ready.addAll(run.copies());
      current = run.hasLast() ? run : null;
      pending = !run.hasLast() && isWorthAThread() ? startRun() : null;
    }
    batches++;
    lent = ready.poll();
    if (lent != null) {
      return lent;
    }
    Run ended = current;
    current = null;
    return ended == null ? read() : ended.last();
  }

  @Override
  public long bytesRead() {
    return bytesRead;
  }

  @Override
  public void close() throws IOException {
    if (thread != null) {
      thread.shutdownNow();
      Uninterruptibles.awaitTerminationUninterruptibly(thread);
    }
    input.close();
  }

  private @Nullable ColumnBatch read() throws IOException {
    ColumnBatch batch = input.next();
    bytesRead = input.bytesRead();
    return batch;
  }

  private boolean isWorthAThread() {
    return batches >= FIRST_BATCHES && context.hasIdleSlot();
  }

  private Future<Run> startRun() {
    if (thread == null) {
      // A thread of its own, because threads inherit whose store calls they make when they start.
      thread = Executors.newSingleThreadExecutor();
    }
    return thread.submit(() -> context.runAsCurrent(this::readRun));
  }

  private Run readRun() throws IOException {
    List<ColumnBatch> copies = new ArrayList<>();
    long limit = Math.min(AHEAD_BYTES, context.memoryBudget() / 16);
    for (long bytes = 0; bytes <= limit && copies.size() < AHEAD_BATCHES; ) {
      ColumnBatch batch = read();
      if (batch == null || batch.bytesUsed() > limit) {
        return new Run(copies, true, batch);
      }
      ColumnBatch copy = spare.isEmpty() ? new ColumnBatch(batch.schema()) : spare.remove();
      copy.clear();
      copy.appendRange(batch, 0, batch.size());
      copies.add(copy);
      bytes += copy.bytesUsed();
    }
    return new Run(copies, false, null);
  }

  private static Run await(Future<Run> run) throws IOException {
    try {
      return run.get();
    } catch (InterruptedException e) {
      throw new InterruptedIOException("Interrupted while reading the input");
    } catch (ExecutionException e) {
      Throwable cause = requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(cause);
    }
  }
}
