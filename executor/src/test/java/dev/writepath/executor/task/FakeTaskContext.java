package dev.writepath.executor.task;

import dev.writepath.job.AttemptId;
import dev.writepath.job.TaskContext;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An executor's side of one attempt, as plain fields that a test sets and reads. */
public final class FakeTaskContext implements TaskContext {
  public long memoryBudget = 64 << 20;
  public boolean killed;
  public volatile boolean hasIdleSlot;
  public boolean mayCommit = true;
  public int scratchRequests;
  public final List<String> progress = new ArrayList<>();

  private final int partition;
  private final Path scratch;

  public FakeTaskContext(int partition, Path scratch) {
    this.partition = partition;
    this.scratch = scratch;
  }

  @Override
  public AttemptId attempt() {
    return new AttemptId(0, partition, 0, partition);
  }

  @Override
  public boolean canCommit() {
    return mayCommit;
  }

  @Override
  public void checkNotKilled() throws InterruptedIOException {
    if (killed) {
      throw new InterruptedIOException("killed");
    }
  }

  @Override
  public void reportProgress(long rows, long inputBytes) {
    progress.add(rows + " rows, " + inputBytes + " bytes");
  }

  @Override
  public long memoryBudget() {
    return memoryBudget;
  }

  @Override
  public boolean hasIdleSlot() {
    return hasIdleSlot;
  }

  @Override
  public Path scratchFolder() {
    scratchRequests++;
    return scratch;
  }
}
