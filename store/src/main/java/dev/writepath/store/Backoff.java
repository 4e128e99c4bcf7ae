package dev.writepath.store;

import java.io.InterruptedIOException;

/** The pauses of one retry loop: each is twice as long as the one before, up to a limit. */
public final class Backoff {
  private final long longest;
  private long next;

  /** The two lengths are in the same unit, which is the caller's choice. */
  public Backoff(long first, long longest) {
    this.next = first;
    this.longest = longest;
  }

  public long next() {
    long pause = next;
    next = pause > longest / 2 ? longest : 2 * pause;
    return pause;
  }

  /** Sleeps. If the thread is interrupted, it stays so. */
  public static void sleep(long millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting to try again");
    }
  }
}
