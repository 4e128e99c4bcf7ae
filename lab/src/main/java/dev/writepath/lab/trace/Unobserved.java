package dev.writepath.lab.trace;

import dev.writepath.store.IoCallable;
import dev.writepath.store.StoreCalls;
import java.io.IOException;

/** Lets the lab use a store from a job's thread, without its calls counting as the job's. */
public final class Unobserved {

  private Unobserved() {}

  /** Runs {@code body}, even on a thread that was interrupted and so could not read a file. */
  public static <T> T call(IoCallable<T> body) throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      return StoreCalls.unobserved(body);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
