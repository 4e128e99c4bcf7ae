package dev.writepath.driver.scheduler;

import dev.writepath.job.AttemptId;
import dev.writepath.proto.TaskOutput;
import org.jspecify.annotations.Nullable;

/** Something the scheduler has decided, for its caller to carry out. */
public sealed interface Effect {
  void applyTo(Handler handler);

  /** Carries effects out, without calling the scheduler back before it returns. */
  interface Handler {
    void on(StartExecutor effect);

    void on(StopExecutor effect);

    void on(ReportReady effect);

    void on(ReportLoss effect);

    void on(LaunchTask effect);

    void on(QueueTask effect);

    void on(ReportStart effect);

    void on(GrantCommit effect);

    void on(DenyCommit effect);

    void on(KillTask effect);

    void on(AcceptResult effect);

    void on(DiscardAttempt effect);

    void on(EndJob effect);
  }

  record StartExecutor(String executor) implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }

  /** Kill the executor, and say when it has exited. */
  record StopExecutor(String executor) implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }

  /** The first set of executors has registered or, with a failure, never will. Happens once. */
  record ReportReady(@Nullable Failure failure) implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }

  record ReportLoss(String executor, String reason) implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }

  record LaunchTask(String executor, AttemptId attempt, boolean speculative) implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }

  /** Send the attempt to an executor whose slots are full. It takes the next that comes free. */
  record QueueTask(String executor, AttemptId attempt) implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }

  /** A queued attempt has taken a slot, and from now on is like any that was launched. */
  record ReportStart(String executor, AttemptId attempt) implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }

  record GrantCommit(String executor, AttemptId attempt) implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }

  record DenyCommit(String executor, AttemptId attempt, String reason) implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }

  record KillTask(String executor, AttemptId attempt, String reason) implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }

  /** This is the one result of its task. */
  record AcceptResult(String executor, AttemptId attempt, TaskOutput output) implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }

  /**
   * The attempt ended without a result. It {@code counts} if it used up one of the task's tries.
   */
  record DiscardAttempt(String executor, AttemptId attempt, String reason, boolean counts)
      implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }

  /** None of the job's attempts runs. Unless there is a failure, every task has its result. */
  record EndJob(int stage, @Nullable Failure failure) implements Effect {
    @Override
    public void applyTo(Handler handler) {
      handler.on(this);
    }
  }
}
