package dev.writepath.driver.cluster.dispatch;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One thread that runs what is posted to it, in order. After {@link #stop} it runs nothing. */
final class EventLoop {
  private final ScheduledThreadPoolExecutor thread;
  private final Consumer<Throwable> onCrash;

  /** {@code onCrash} gets, on the loop's thread, whatever posted work throws. */
  EventLoop(Consumer<Throwable> onCrash) {
    this.onCrash = onCrash;
    this.thread =
        new ScheduledThreadPoolExecutor(
            1,
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("driver-events").build(),
            new ThreadPoolExecutor.DiscardPolicy());
  }

  void post(Runnable work) {
    thread.execute(() -> guard(work));
  }

  void repeat(Duration pause, Runnable work) {
    long nanos = pause.toNanos();
    Future<?> unused =
        thread.scheduleWithFixedDelay(() -> guard(work), nanos, nanos, TimeUnit.NANOSECONDS);
  }

  void stop() {
    thread.shutdown();
  }

  private void guard(Runnable work) {
    if (thread.isShutdown()) {
      return;
    }
    try {
      work.run();
    } catch (RuntimeException | Error e) {
      onCrash.accept(e);
    }
  }
}
