package dev.writepath.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/** Makes many store calls at once. None is still under way when a method returns or throws. */
public final class Parallel {
  /** The key of how many store calls a commit makes at once. */
  public static final String THREADS_KEY = "writepath.journal.threads";

  public static final int DEFAULT_THREADS = 64;

  private final int threads;

  public Parallel(int threads) {
    this.threads = threads;
  }

  @FunctionalInterface
  public interface Work<T> {
    void on(T item) throws IOException;
  }

  /** Works on every item, and starts on no more once one has failed. */
  public <T> void forEach(Collection<T> items, Work<T> work) throws IOException {
    int workers = Math.min(threads, items.size());
    if (workers <= 1) {
      for (T item : items) {
        work.on(item);
      }
      return;
    }
    // A pool of its own, because threads inherit whose store calls they make when they start.
    ExecutorService pool = Executors.newFixedThreadPool(workers);
    AtomicBoolean failed = new AtomicBoolean();
    try {
      CompletableFuture.allOf(
              items.stream()
                  .map(item -> CompletableFuture.runAsync(() -> run(work, item, failed), pool))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof UncheckedIOException failure) {
        throw failure.getCause();
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    } finally {
      pool.shutdown();
    }
  }

  private static <T> void run(Work<T> work, T item, AtomicBoolean failed) {
    try {
      if (!failed.get()) {
        work.on(item);
      }
    } catch (IOException e) {
      failed.set(true);
      throw new UncheckedIOException(e);
    } catch (RuntimeException | Error e) {
      failed.set(true);
      throw e;
    }
  }
}
