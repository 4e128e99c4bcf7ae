package dev.writepath.driver.session;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteResult;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** Which part of a job is running, and how long each took. */
final class Phases {
  /** In order. Each has the condition for an error that brings none of its own. */
  enum Phase {
    PLANNING(Condition.STORE_ERROR, "Cannot plan the write"),
    SETUP(Condition.JOB_SETUP_FAILED, "Setting up the job failed"),
    TASKS(Condition.TASK_FAILED, "Collecting the tasks' results failed"),
    COMMIT(Condition.JOB_COMMIT_FAILED, "Committing the job failed");

    private final Condition condition;
    private final String headline;

    Phase(Condition condition, String headline) {
      this.condition = condition;
      this.headline = headline;
    }

    WriteException explain(Throwable error) {
      if (error instanceof WriteException explained) {
        return explained;
      }
      return Failures.explain(headline, error, condition);
    }
  }

  private final Map<Phase, Duration> spent = new EnumMap<>(Phase.class);
  private volatile Phase current = Phase.PLANNING;
  private final long start;
  private long since;

  Phases() {
    this(System.nanoTime());
  }

  private Phases(long start) {
    this.start = start;
    this.since = start;
  }

  /** For a job that takes the place of this one, whose time then counts as its planning. */
  Phases restarted() {
    return new Phases(start);
  }

  Phase current() {
    return current;
  }

  void enter(Phase next) {
    long now = System.nanoTime();
    spent.merge(current, Duration.ofNanos(now - since), Duration::plus);
    current = next;
    since = now;
  }

  WriteResult.Timings timings() {
    enter(current);
    return new WriteResult.Timings(
        spentIn(Phase.PLANNING).plus(spentIn(Phase.SETUP)),
        spentIn(Phase.TASKS),
        spentIn(Phase.COMMIT));
  }

  private Duration spentIn(Phase phase) {
    return spent.getOrDefault(phase, Duration.ZERO);
  }
}
