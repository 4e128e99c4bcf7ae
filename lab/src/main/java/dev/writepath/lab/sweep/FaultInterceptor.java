package dev.writepath.lab.sweep;

import static java.util.Objects.requireNonNull;

import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Interceptor;
import dev.writepath.event.Step;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Hands each call to the run that makes it. Public only because seams construct it by name. */
public final class FaultInterceptor implements Interceptor {
  /** Inherited by a committer's pool, so that its calls fail too once the driver has died. */
  private static final ThreadLocal<SweepRun> CURRENT = new InheritableThreadLocal<>();

  /** How an executor's thread finds its run: the driver's first call leaves the job's id here. */
  private static final Map<String, SweepRun> BY_JOB = new ConcurrentHashMap<>();

  /** Runs {@code body} as the driver of {@code run}. */
  static <T> T drive(SweepRun run, IoCallable<T> body) throws IOException {
    try {
      return within(run, body);
    } finally {
      BY_JOB.values().removeIf(run::equals);
    }
  }

  /** Passes one of a driver's decisions, which no interceptor sees, to the run that it is about. */
  static void onEvent(Event decision) {
    SweepRun run = BY_JOB.get(decision.call().actor().job());
    if (run != null) {
      run.record(decision);
    }
  }

  @Override
  public <T> T intercept(Call call, IoCallable<T> proceed) throws IOException {
    String job = call.actor().job();
    if (call.step() == Step.RUN_TASK) {
      SweepRun run = requireNonNull(BY_JOB.get(job));
      return within(run, () -> run.runTask(call, proceed));
    }
    SweepRun run = CURRENT.get();
    if (run == null) {
      return proceed.call();
    }
    if (call.step() == Step.SETUP_JOB) {
      BY_JOB.put(job, run);
    }
    return run.intercept(call, proceed);
  }

  private static <T> T within(SweepRun run, IoCallable<T> body) throws IOException {
    CURRENT.set(run);
    try {
      return body.call();
    } finally {
      CURRENT.remove();
    }
  }
}
