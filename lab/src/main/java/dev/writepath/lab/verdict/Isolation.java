package dev.writepath.lab.verdict;

import java.util.Locale;

/** What a plain reader could see while the jobs of one trial ran. */
public enum Isolation {
  /** After each store call, all of a write or none of it. */
  ATOMIC,
  /** At some point a part of a write, old rows beside their replacements, or a failure to read. */
  PARTIAL;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
