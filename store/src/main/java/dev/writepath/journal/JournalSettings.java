package dev.writepath.journal;

import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.UUID;

/**
 * How fast the journal works and how long it waits. No choice here affects safety.
 *
 * @param ownerWait how old another job's round may get before it is aborted or finished for it
 * @param threads how many store calls may be under way at once
 */
public record JournalSettings(Duration ownerWait, int threads, Clock clock) {
  public static final String OWNER_WAIT_KEY = "writepath.journal.ownerWait";
  public static final String DEFAULT_OWNER_WAIT = "5s";

  public JournalSettings(Duration ownerWait, int threads) {
    this(ownerWait, threads, new SystemClock());
  }

  /** Time and chance. */
  public interface Clock {
    /** Milliseconds since the epoch. */
    long now();

    void sleep(long millis) throws InterruptedIOException;

    /** Bits that no other process draws. */
    long random();
  }

  private static final class SystemClock implements Clock {
    @Override
    public long now() {
      return System.currentTimeMillis();
    }

    @Override
    public void sleep(long millis) throws InterruptedIOException {
      try {
        Thread.sleep(millis);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("Interrupted while waiting to commit");
      }
    }

    @Override
    public long random() {
      return UUID.randomUUID().getLeastSignificantBits();
    }
  }
}
