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
  private long since = System.nanoTime();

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
