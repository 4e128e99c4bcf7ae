package dev.writepath.lab.verdict;

import java.util.Locale;

/** How a protocol came through a fault. */
public enum Verdict {
  /**
   * A reader sees the finished write after success, and the old rows after failure. If the outcome
   * is unknown, it sees one or the other.
   */
  SAFE,
  /** That holds once recovery has run. */
  RECOVERS,
  UNSAFE,
  /** The fault never fired, or the protocol refused the write. */
  NOT_APPLICABLE;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
