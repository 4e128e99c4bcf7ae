package dev.writepath.store;

import static dev.writepath.store.StoreCalls.observe;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Makes one job's files survive a power cut. Used by one thread.
 *
 * <p>A local disk needs a sync of each file, for its bytes, and of each folder above it, for its
 * name. HDFS keeps names by itself, and syncs bytes only {@linkplain #syncingOnClose while a file
 * is open}. An object store has made an object durable when it answers.
 */
public final class Durability {
  /** The key that turns syncing off, for scratch data. */
  public static final String KEY = "writepath.output.sync";

  private static final ThreadLocal<Boolean> SYNCS_ON_CLOSE = ThreadLocal.withInitial(() -> false);

  private final boolean enabled;
  private final int threads;
  private final Set<Path> started = new HashSet<>();
  private final List<CompletableFuture<?>> running = new ArrayList<>();
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
  private @Nullable ExecutorService background;

  /**
   * @param threads how many syncs may be under way at once; a disk serves many with one flush
   */
  public Durability(boolean enabled, int threads) {
    this.enabled = enabled;
    this.threads = threads;
  }

  /** As a job's Hadoop configuration asks. */
  public static Durability of(Configuration conf) {
    return new Durability(
        isEnabled(conf), conf.getInt(Parallel.THREADS_KEY, Parallel.DEFAULT_THREADS));
  }

  /** Runs {@code body}. Each file that it creates on HDFS is synced as it is closed. */
  public static <T> T syncingOnClose(Configuration conf, IoCallable<T> body) throws IOException {
    boolean outer = SYNCS_ON_CLOSE.get();
    SYNCS_ON_CLOSE.set(isEnabled(conf));
    try {
      return body.call();
    } finally {
      SYNCS_ON_CLOSE.set(outer);
    }
  }

  static boolean syncsOnClose() {
    return SYNCS_ON_CLOSE.get();
  }

  /**
   * Begins to sync files and folders that will change no more, while the job's other tasks still
   * run. {@link #syncFiles} reports any failure.
   */
  public void start(Collection<Path> complete) throws IOException {
    for (Path path : local(complete)) {
      if (!started.add(path)) {
        continue;
      }
      if (threads == 1) {
        sync(path);
      } else {
        running.add(CompletableFuture.runAsync(() -> syncUnlessFailed(path), background()));
      }
    }
  }

  /** Returns once these closed files are durable, under their present names. */
  public void syncFiles(Collection<Path> files) throws IOException {
    awaitStarted();
    Exception failed = failure.get();
    if (failed instanceof IOException store) {
      throw store;
    } else if (failed instanceof RuntimeException other) {
      throw other;
    }
    Set<Path> paths = new LinkedHashSet<>(local(files));
    for (Path file : List.copyOf(paths)) {
      for (Path up = file.getParent(); up != null && paths.add(up); ) {
        up = up.getParent();
      }
    }
    paths.removeAll(started);
    new Parallel(threads).forEach(paths, Durability::sync);
  }

  /** Returns once the entries that these folders now have, or lack, are durable. */
  public void syncFolders(Collection<Path> folders) throws IOException {
    new Parallel(threads).forEach(local(folders), Durability::sync);
  }

  /** Gives up what was started. No sync is still under way when this returns. */
  public void cancel() {
    failure.compareAndSet(null, new InterruptedIOException("The job was aborted"));
    awaitStarted();
  }

  private static boolean isEnabled(Configuration conf) {
    return conf.getBoolean(KEY, true);
  }

  private List<Path> local(Collection<Path> paths) {
    return enabled ? paths.stream().filter(ExactFiles::isLocal).toList() : List.of();
  }

  private ExecutorService background() {
    if (background == null) {
      // A pool of its own, because threads inherit whose store calls they make when they start.
      ThreadPoolExecutor pool =
          new ThreadPoolExecutor(
              threads, threads, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
      pool.allowCoreThreadTimeOut(true);
      background = pool;
    }
    return background;
  }

  private void awaitStarted() {
    running.forEach(CompletableFuture::join);
    running.clear();
    if (background != null) {
      background.shutdown();
      background = null;
    }
  }

  /**
   * Never retry a failed sync: the kernel has dropped the dirty pages, so a retry would succeed.
   */
  private void syncUnlessFailed(Path path) {
    try {
      if (failure.get() == null) {
        sync(path);
      }
    } catch (IOException | RuntimeException e) {
      failure.compareAndSet(null, e);
    }
  }

  private static void sync(Path path) throws IOException {
    observe(StoreCall.Kind.SYNC, path, () -> LocalFiles.sync(LocalPaths.of(path)));
  }
}
