package dev.writepath.store;

import java.io.IOException;
import java.util.Optional;

/**
 * Shows each store call to the observer of the thread that makes it.
 *
 * <p>Hadoop shares one file system among all threads, so only the thread can tell whose call it is.
 * New threads inherit the observer, because committers start pools of their own.
 */
public final class StoreCalls {
  private static final ThreadLocal<StoreObserver> OBSERVER = new InheritableThreadLocal<>();

  private StoreCalls() {}

  /** Runs {@code body} with its store calls passing through {@code observer}. */
  public static <T> T observedBy(StoreObserver observer, IoCallable<T> body) throws IOException {
    StoreObserver outer = OBSERVER.get();
    OBSERVER.set(observer);
    try {
      return body.call();
    } finally {
      OBSERVER.set(outer);
    }
  }

  /** The observer of this thread, if it has one. */
  public static Optional<StoreObserver> observer() {
    return Optional.ofNullable(OBSERVER.get());
  }

  /** Runs calls that only learn about a job's surroundings, and are no part of its own work. */
  public static <T> T unobserved(IoCallable<T> body) throws IOException {
    StoreObserver observer = OBSERVER.get();
    OBSERVER.remove();
    try {
      return body.call();
    } finally {
      OBSERVER.set(observer);
    }
  }

  /** Makes a call. Calls that a file system makes to serve it are part of it, and are not shown. */
  public static <T> T make(StoreCall call, IoCallable<T> body) throws IOException {
    StoreObserver observer = OBSERVER.get();
    if (observer == null) {
      return body.call();
    }
    OBSERVER.remove();
    try {
      return observer.observe(call, body);
    } finally {
      OBSERVER.set(observer);
    }
  }
}
