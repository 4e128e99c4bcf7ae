package dev.writepath.store;

import java.io.IOException;

/** Work on a store that gives no result. */
@FunctionalInterface
public interface IoRunnable {
  void run() throws IOException;
}
