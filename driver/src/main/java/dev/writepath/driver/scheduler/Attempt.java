package dev.writepath.driver.scheduler;

import dev.writepath.job.AttemptId;

/** An attempt that was launched and has not been seen to end. It takes up a slot. */
final class Attempt {
  enum State {
    /** Its result could become the task's. */
    WANTED,
    DENIED,
    KILLED
  }

  final AttemptId id;
  final ExecutorState executor;
  final long launchedAt;
  State state = State.WANTED;
  long killedAt;

  /** An attempt is copied once at most, or one that is slow to commit would be copied forever. */
  boolean copied;

  Attempt(AttemptId id, ExecutorState executor, long launchedAt) {
    this.id = id;
    this.executor = executor;
    this.launchedAt = launchedAt;
  }

  boolean isWanted() {
    return state == State.WANTED;
  }
}
