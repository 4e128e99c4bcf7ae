package dev.writepath.driver.scheduler;

import dev.writepath.job.AttemptId;
import dev.writepath.proto.TaskOutput;

/** Something the scheduler is told. Events about what it no longer tracks are harmless. */
public sealed interface SchedulerEvent {
  /** Calls this event's handler. Others go through {@link Scheduler#handle}. */
  void applyTo(Scheduler scheduler);

  /** The first event: the driver is ready for executors. */
  record Started() implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onStarted();
    }
  }

  /** In place of {@link Started}: the driver starts no executors, and waits for them to join. */
  record Opened() implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onOpened();
    }
  }

  /** An executor has joined by itself. It gets tasks once it has registered. */
  record ExecutorJoined(String executor, int slots) implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onExecutorJoined(executor, slots);
    }
  }

  /** An executor was refused or is leaving. Its tasks get no failure. */
  record ExecutorDismissed(String executor, String reason) implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onExecutorDismissed(executor, reason);
    }
  }

  /** Time has passed. Due every {@link Scheduler#TICK}. */
  record Tick(long elapsedNanos) implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onTick(elapsedNanos);
    }
  }

  record ExecutorRegistered(String executor) implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onExecutorRegistered(executor);
    }
  }

  /** Any message shows that its sender lives, and a heartbeat may be queued behind many. */
  record HeardFrom(String executor) implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onHeardFrom(executor);
    }
  }

  /** The executor's stream ended. Its process may still run. */
  record ExecutorDisconnected(String executor) implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onExecutorDisconnected(executor);
    }
  }

  /** The executor can write no more. {@code cause} is a clause; {@code output} may be empty. */
  record ExecutorExited(String executor, String cause, String output) implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onExecutorExited(executor, cause, output);
    }
  }

  record JobSubmitted(int stage, int tasks, JobPolicy policy) implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onJobSubmitted(stage, tasks, policy);
    }
  }

  record JobCancelled(int stage) implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onJobCancelled(stage);
    }
  }

  record CommitRequested(String executor, AttemptId attempt) implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onCommitRequested(executor, attempt);
    }
  }

  record AttemptSucceeded(AttemptId attempt, TaskOutput output) implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onAttemptSucceeded(attempt, output);
    }
  }

  record AttemptFailed(AttemptId attempt, Failure failure) implements SchedulerEvent {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.onAttemptFailed(attempt, failure);
    }
  }
}
