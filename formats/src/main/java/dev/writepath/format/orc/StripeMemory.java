package dev.writepath.format.orc;

import static java.util.Objects.requireNonNull;

import dev.writepath.format.WriterMemory;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.orc.MemoryManager;
import org.apache.orc.Writer;
import org.jspecify.annotations.Nullable;

/**
 * Puts a file's stripe under its task's {@link WriterMemory}. orc-core's own manager knows only the
 * whole heap, and never takes memory back from a file that gets no more rows.
 */
final class StripeMemory implements MemoryManager, WriterMemory.Holder {
  private final WriterMemory task = WriterMemory.ofCurrentTask();
  private @Nullable Callback writer;

  long limit() {
    return task.limit();
  }

  @Override
  public void addWriter(Path path, long requestedAllocation, Callback writer) {
    this.writer = writer;
  }

  @Override
  public void removeWriter(Path path) {
    task.release(this);
  }

  /** The writer calls this after each batch. */
  @Override
  public long checkMemory(long previousAllocation, Callback writer) throws IOException {
    task.hold(this, ((Writer) writer).estimateMemory());
    return previousAllocation;
  }

  /** No writer calls this: {@link #checkMemory} takes its place. */
  @Override
  @SuppressWarnings("deprecation")
  public void addedRow(int rows) {}

  /** A writer that is allowed no part of its stripe size writes what it holds. */
  @Override
  public void flush() throws IOException {
    task.release(this);
    requireNonNull(writer).checkMemory(/* newScale= */ 0);
    writer.checkMemory(/* newScale= */ 1);
  }
}
