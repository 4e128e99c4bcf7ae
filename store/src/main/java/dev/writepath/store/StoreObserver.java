package dev.writepath.store;

import java.io.IOException;

/** Intercepts a thread's store calls. It may time a call, delay it, or fail it. */
public interface StoreObserver {
  /** Runs {@code proceed}, or does not, and returns what the caller should see. */
  <T> T observe(StoreCall call, IoCallable<T> proceed) throws IOException;
}
