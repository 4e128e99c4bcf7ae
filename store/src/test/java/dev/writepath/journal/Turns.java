package dev.writepath.journal;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;

/** Runs threads one at a time, in an order and on a clock that a seed decides. */
final class Turns implements JournalSettings.Clock {
  private static final ThreadLocal<Semaphore> OWN = new ThreadLocal<>();

  private final Random random;
  private final List<Semaphore> running = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();
  private final int longestRun;
  private long now;

  Turns(Random random) {
    this.random = random;
    // Short runs find races between neighbouring calls; long ones stall a thread across commits.
    this.longestRun = 2 << random.nextInt(5);
  }

  void add(Runnable work) {
    Semaphore turn = new Semaphore(0);
    running.add(turn);
    threads.add(
        new Thread(
            () -> {
              OWN.set(turn);
              turn.acquireUninterruptibly();
              try {
                work.run();
              } finally {
                running.remove(turn);
                wakeOne();
              }
            }));
  }

  void runAll() throws InterruptedException {
    threads.forEach(Thread::start);
    wakeOne();
    for (Thread thread : threads) {
      thread.join();
    }
  }

  /** Takes a moment, in which the other threads may run for any time. */
  void step() {
    now++;
    if (random.nextInt(longestRun) == 0) {
      pass();
    }
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public void sleep(long millis) {
    now += millis;
    pass();
  }

  @Override
  public long random() {
    return random.nextLong();
  }

  private void pass() {
    Semaphore turn = OWN.get();
    if (turn != null) {
      wakeOne();
      turn.acquireUninterruptibly();
    }
  }

  private void wakeOne() {
    if (!running.isEmpty()) {
      running.get(random.nextInt(running.size())).release();
    }
  }
}
