package dev.writepath.lab.bench;

import dev.writepath.event.Call;
import dev.writepath.event.Interceptor;
import dev.writepath.event.Step;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Delays each call to a store or a catalog, to simulate a remote one. */
public final class Latency implements Interceptor {
  static final Setting<Duration> DELAY =
      Setting.duration("writepath.bench.latency", "0", TimeUnit.MILLISECONDS);

  private final long nanos;

  public Latency(Settings settings) {
    this.nanos = settings.get(DELAY).toNanos();
  }

  @Override
  public <T> T intercept(Call call, IoCallable<T> proceed) throws IOException {
    if (call.step().layer() == Step.Layer.STORE) {
      // Thread.sleep would round to whole milliseconds.
      long start = System.nanoTime();
      for (long left = nanos; left > 0; left = nanos - (System.nanoTime() - start)) {
        LockSupport.parkNanos(left);
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException("Interrupted on the way to the store.");
        }
      }
    }
    return proceed.call();
  }
}
