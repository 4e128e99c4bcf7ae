package dev.writepath.journal;

import dev.writepath.store.Backoff;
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
    this(ownerWait, threads, new Clock() {});
  }

  /** The system's time and randomness, which a simulation overrides. */
  public interface Clock {
    /** Milliseconds since the epoch. */
    default long now() {
      return System.currentTimeMillis();
    }

    default void sleep(long millis) throws InterruptedIOException {
      Backoff.sleep(millis);
    }

    /** Random enough to name a round uniquely among all processes. */
    default long random() {
      return UUID.randomUUID().getLeastSignificantBits();
    }
  }
}
