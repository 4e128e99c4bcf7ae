package dev.writepath.store;

import java.io.IOException;

/** Work that gives a result or fails with an {@link IOException}. */
@FunctionalInterface
public interface IoCallable<T> {
  T call() throws IOException;
}
