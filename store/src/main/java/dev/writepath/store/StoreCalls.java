package dev.writepath.store;

import dev.writepath.store.StoreCall.Kind;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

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
  public static <T> T observedBy(@Nullable StoreObserver observer, IoCallable<T> body)
      throws IOException {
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

  /** Hides calls from the observer, such as those that only test what a store can do. */
  public static <T> T unobserved(IoCallable<T> body) throws IOException {
    return observedBy(null, body);
  }

  /** Makes a call. Calls that a file system makes to serve it are part of it, and are not shown. */
  public static <T> T make(StoreCall call, IoCallable<T> body) throws IOException {
    StoreObserver observer = OBSERVER.get();
    return observer == null ? body.call() : unobserved(() -> observer.observe(call, body));
  }

  public static <T> T observe(Kind kind, Path path, IoCallable<T> body) throws IOException {
    return make(new StoreCall(kind, path), body);
  }

  public static boolean observeRename(Path source, Path target, IoCallable<Boolean> body)
      throws IOException {
    return make(new StoreCall(Kind.RENAME, source, target), body);
  }

  /** Adapts a call that returns nothing. Its observer sees it return true. */
  public static IoCallable<Boolean> action(IoRunnable body) {
    return () -> {
      body.run();
      return true;
    };
  }
}
