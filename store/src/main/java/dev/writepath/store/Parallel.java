package dev.writepath.store;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;

/** Makes many store calls at once. */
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

  @FunctionalInterface
  public interface Read<T, R> {
    R of(T item) throws IOException;
  }

  /**
   * Reads every item. The results are in the items' order, and the first item to fail in that order
   * gives the exception. Reads that are then under way are interrupted, and not waited for.
   */
  public <T, R> List<R> map(Collection<T> items, Read<T, R> read) throws IOException {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<R> results = new ArrayList<>();
      for (Future<R> result :
          items.stream().map(item -> pool.submit(() -> read.of(item))).toList()) {
        results.add(result.get());
      }
      return results;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while reading files");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e.getCause());
    } finally {
      pool.shutdownNow();
    }
  }

  /**
   * Works on every item, and starts on no more once one has failed. No work is still under way when
   * this returns or throws.
   */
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
