package dev.writepath.lab.process;

/** The lab's answer to a {@link Probe}. */
enum Order {
  PROCEED,
  /** Throw an {@code IOException}. */
  FAIL,
  /** Return false without making the call. */
  DENY,
  /** Open the local file whose path follows, in place of the one that was asked for. */
  OPEN_OTHER
}
