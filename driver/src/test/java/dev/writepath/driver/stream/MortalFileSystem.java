package dev.writepath.driver.stream;

import dev.writepath.event.Call;
import dev.writepath.event.Interceptor;
import dev.writepath.event.Step;
import dev.writepath.store.IoCallable;
import dev.writepath.store.StoreCall;
import dev.writepath.store.StoreCall.Kind;
import dev.writepath.store.StoreCalls;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * The local disk, for a driver and executors that die together: from a chosen store call on, none
 * has any effect, those of an abort included.
 */
public final class MortalFileSystem extends RawLocalFileSystem {
  private static final AtomicLong CALLS_LEFT = new AtomicLong(Long.MAX_VALUE);

  static void dieAfter(long calls) {
    CALLS_LEFT.set(calls);
  }

  /** Lets calls through again, and says whether any was stopped. */
  static boolean revive() {
    return CALLS_LEFT.getAndSet(Long.MAX_VALUE) < 0;
  }

  /** Counts the calls down. */
  public static final class Reaper implements Interceptor {
    @Override
    public <T> T intercept(Call call, IoCallable<T> proceed) throws IOException {
      if (call.step().layer() == Step.Layer.STORE && CALLS_LEFT.decrementAndGet() < 0) {
        throw new IOException("The process is dead");
      }
      return proceed.call();
    }
  }

  @Override
  public FSDataOutputStream create(
      Path path, boolean overwrite, int buffer, short copies, long block, Progressable progress)
      throws IOException {
    return make(
        Kind.CREATE, path, () -> super.create(path, overwrite, buffer, copies, block, progress));
  }

  @Override
  public FSDataInputStream open(Path path, int buffer) throws IOException {
    return make(Kind.OPEN, path, () -> super.open(path, buffer));
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return make(Kind.STAT, path, () -> super.getFileStatus(path));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return make(Kind.LIST, path, () -> super.listStatus(path));
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    return make(Kind.MKDIRS, path, () -> super.mkdirs(path));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return make(Kind.DELETE, path, () -> super.delete(path, recursive));
  }

  /** Hadoop would fork a chmod for each file. */
  @Override
  public void setPermission(Path path, FsPermission permission) {}

  private static <T> T make(Kind kind, Path path, IoCallable<T> body) throws IOException {
    return StoreCalls.make(new StoreCall(kind, path), body);
  }
}
