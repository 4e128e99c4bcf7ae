package dev.writepath.executor;

import dev.writepath.event.Seam;
import dev.writepath.event.Step;
import dev.writepath.job.AttemptId;
import dev.writepath.job.TaskContext;
import dev.writepath.job.TempFolder;
import dev.writepath.proto.ExecutorMessage;
import dev.writepath.proto.TaskProgress;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.fs.FileUtil;
import org.jspecify.annotations.Nullable;

/**
 * The state that an attempt's thread shares with the thread that receives the driver's messages.
 *
 * <p>A kill first only raises a flag, because an interrupt closes channels and fails store calls,
 * and would spoil the {@code abortTask} that should follow. Only an attempt that ignores the flag
 * is interrupted.
 */
final class RunningAttempt implements TaskContext {
  static final long KILL_GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final AttemptId id;
  private final DriverConnection connection;
  private final long memoryBudget;
  private final BooleanSupplier hasIdleSlot;
  private final Path scratch;
  private final BlockingQueue<Boolean> decisions = new LinkedBlockingQueue<>();
  private volatile long rows;
  private volatile long inputBytes;
  private volatile boolean killed;
  private volatile boolean usedScratch;
  private long killedAt;

  /** The attempt's thread, for as long as interrupting it could help. */
  private @Nullable Thread interruptible;

  RunningAttempt(
      AttemptId id,
      DriverConnection connection,
      long memoryBudget,
      BooleanSupplier hasIdleSlot,
      Path scratch) {
    this.hasIdleSlot = hasIdleSlot;
    this.id = id;
    this.connection = connection;
    this.memoryBudget = memoryBudget;
    this.scratch = scratch;
  }

  @Override
  public AttemptId attempt() {
    return id;
  }

  @Override
  public boolean canCommit() throws IOException {
    return Seam.call(Step.CAN_COMMIT, Map.of(), this::askDriver);
  }

  @Override
  public void checkNotKilled() throws InterruptedIOException {
    if (killed) {
      disableInterrupt();
      throw new InterruptedIOException("Attempt " + id + " was killed.");
    }
  }

  @Override
  public void reportProgress(long rows, long inputBytes) {
    this.rows = rows;
    this.inputBytes = inputBytes;
  }

  @Override
  public long memoryBudget() {
    return memoryBudget;
  }

  @Override
  public boolean hasIdleSlot() {
    return hasIdleSlot.getAsBoolean();
  }

  @Override
  public Path scratchFolder() throws IOException {
    usedScratch = true;
    try {
      return Files.createDirectories(scratch);
    } catch (IOException e) {
      throw TempFolder.cannotSpill(scratch, e);
    }
  }

  TaskProgress progress() {
    return TaskProgress.newBuilder()
        .setAttempt(ExecutorMessages.encode(id))
        .setRows(rows)
        .setInputBytes(inputBytes)
        .build();
  }

  synchronized void begin() {
    interruptible = Thread.currentThread();
  }

  void end() {
    disableInterrupt();
    if (usedScratch) {
      FileUtil.fullyDelete(scratch.toFile());
    }
  }

  void decide(boolean granted) {
    decisions.add(granted);
  }

  synchronized void kill() {
    if (!killed) {
      killed = true;
      killedAt = System.nanoTime();
      // The driver's own answer may never come, if its death is the reason for the kill.
      decide(false);
    }
  }

  synchronized void interruptIfOverdue() {
    if (killed && interruptible != null && System.nanoTime() - killedAt >= KILL_GRACE_NANOS) {
      interruptible.interrupt();
      interruptible = null;
    }
  }

  private boolean askDriver() throws InterruptedIOException {
    connection.send(ExecutorMessage.newBuilder().setCommitRequest(ExecutorMessages.encode(id)));
    try {
      if (!killed && decisions.take()) {
        return true;
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException(
          "Attempt " + id + " was interrupted while it asked to commit.");
    }
    disableInterrupt();
    return false;
  }

  /** The attempt is already ending, and an interrupt would break its cleanup. */
  private synchronized void disableInterrupt() {
    interruptible = null;
    Thread.interrupted();
  }
}
