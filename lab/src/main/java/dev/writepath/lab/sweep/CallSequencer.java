package dev.writepath.lab.sweep;

import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Lets the threads of one run make their store calls one at a time, in an order that repeats.
 *
 * <p>A call waits until each other thread of the run has come here too, or waits for something
 * else. Then the call whose name sorts first goes. The run's threads are those it declares, and all
 * that its thread group has gained since it began, which is how a committer's pool is found.
 */
final class CallSequencer {
  /**
   * A thread that spins, or waits in native code, looks busy for ever. After this long it is left
   * out.
   */
  private static final long BUSY_TIMEOUT_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private static final Set<Thread.State> BUSY = Set.of(Thread.State.RUNNABLE, Thread.State.BLOCKED);

  private final ThreadGroup group;
  private final Set<Thread> ignored;
  private final Map<Thread, String> waiting = new HashMap<>();
  private boolean occupied;
  private long lastMovement;

  CallSequencer(ThreadGroup group) {
    this.group = group;
    this.ignored = new HashSet<>(threadsOf(group));
  }

  /** Counts this thread as one of the run's, even if it started before the run. */
  synchronized void join() {
    ignored.remove(Thread.currentThread());
  }

  synchronized void quit() {
    ignored.add(Thread.currentThread());
  }

  <T> T pass(String name, IoCallable<T> call) throws IOException {
    enter(name);
    try {
      return call.call();
    } finally {
      leave();
    }
  }

  private synchronized void enter(String name) throws InterruptedIOException {
    join();
    waiting.put(Thread.currentThread(), name);
    moved();
    try {
      while (true) {
        boolean isNext = !occupied && name.equals(Collections.min(waiting.values()));
        if (isNext && System.nanoTime() - lastMovement > BUSY_TIMEOUT_NANOS) {
          ignored.addAll(busyThreads());
        }
        if (isNext && busyThreads().isEmpty()) {
          occupied = true;
          return;
        }
        // Nothing announces that a thread has gone to sleep, so the next caller polls.
        wait(isNext ? 1 : 0);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted before " + name);
    } finally {
      waiting.remove(Thread.currentThread());
      moved();
    }
  }

  private synchronized void leave() {
    occupied = false;
    moved();
  }

  private void moved() {
    lastMovement = System.nanoTime();
    notifyAll();
  }

  private List<Thread> busyThreads() {
    return threadsOf(group).stream()
        .filter(thread -> !ignored.contains(thread) && !waiting.containsKey(thread))
        .filter(thread -> BUSY.contains(thread.getState()))
        .toList();
  }

  private static List<Thread> threadsOf(ThreadGroup group) {
    Thread[] threads = new Thread[2 * group.activeCount() + 1];
    return Arrays.asList(threads).subList(0, group.enumerate(threads));
  }
}
