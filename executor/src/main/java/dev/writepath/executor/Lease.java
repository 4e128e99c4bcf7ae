package dev.writepath.executor;

import dev.writepath.event.Call;
import dev.writepath.event.Interceptor;
import dev.writepath.store.IoCallable;
import java.io.IOException;

/**
 * A remote executor may use the store only while its lease holds. The lease ends before the driver
 * can give the executor's tasks to another. The time runs from when a heartbeat was sent, not from
 * when its answer came, so an answer that waited in a buffer while this process was frozen renews
 * nothing.
 */
final class Lease implements Interceptor {
  private final long nanos;
  private volatile long since = System.nanoTime();

  /** A lease of 0 nanoseconds never ends. */
  Lease(long nanos) {
    this.nanos = nanos;
  }

  boolean isLimited() {
    return nanos > 0;
  }

  boolean holds() {
    return !isLimited() || System.nanoTime() - since < nanos;
  }

  void renew(long heartbeatSent) {
    since = heartbeatSent;
  }

  @Override
  public <T> T intercept(Call call, IoCallable<T> proceed) throws IOException {
    if (!holds()) {
      throw new IOException("This executor has lost its driver, and may write no more");
    }
    return proceed.call();
  }
}
