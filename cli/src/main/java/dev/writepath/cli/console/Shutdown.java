package dev.writepath.cli.console;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Waits for an interrupted command, for a bounded time. Any call may hang on a dead mount, and even
 * a message on a full pipe, so the waiting thread makes none itself.
 */
public final class Shutdown {
  /** Less than the 30 s after which Kubernetes kills, and more than a stuck executor is given. */
  public static final Duration LIMIT =
      Duration.ofSeconds(Long.getLong("writepath.stopSeconds", 20));

  private static final Duration TIME_TO_PRINT = Duration.ofSeconds(1);
  private static final long POLL_MILLIS = 100;

  /**
   * What to do about a command that has not ended.
   *
   * @param limit counted from the signal
   * @param report prints what is known
   */
  public record Overdue(Duration limit, int exitCode, Runnable report) {}

  private Shutdown() {}

  /** Runs {@code stop}, and returns the code to exit with. */
  static int await(Runnable stop, CompletableFuture<Integer> exitCode, Supplier<Overdue> overdue) {
    long signalled = System.nanoTime();
    CompletableFuture<?> stopped = inBackground(stop);
    while (!endsWithin(exitCode, Duration.ofMillis(POLL_MILLIS))) {
      Overdue state = overdue.get();
      if (System.nanoTime() - signalled >= state.limit().toNanos()) {
        endsWithin(inBackground(state.report()), TIME_TO_PRINT);
        return state.exitCode();
      }
    }
    endsWithin(stopped, TIME_TO_PRINT);
    return exitCode.join();
  }

  private static CompletableFuture<?> inBackground(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task, "shutdown").start());
  }

  private static boolean endsWithin(CompletableFuture<?> work, Duration time) {
    return work.handle((result, failure) -> true)
        .completeOnTimeout(false, time.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }
}
