package dev.writepath.lab.trace;

import dev.writepath.store.IoCallable;
import dev.writepath.store.StoreCall;
import dev.writepath.store.StoreCalls;
import dev.writepath.store.StoreObserver;
import java.io.IOException;

/** Lets the lab use a store from a job's thread, without its calls counting as the job's. */
public final class Unobserved {
  private static final StoreObserver NOBODY =
      new StoreObserver() {
        @Override
        public <T> T observe(StoreCall call, IoCallable<T> proceed) throws IOException {
          return proceed.call();
        }
      };

  private Unobserved() {}

  /** Runs {@code body}, even on a thread that was interrupted and so could not read a file. */
  public static <T> T call(IoCallable<T> body) throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      return StoreCalls.observedBy(NOBODY, body);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
