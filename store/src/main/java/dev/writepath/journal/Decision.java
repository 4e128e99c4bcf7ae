package dev.writepath.journal;

/** How a round ends. It is made once, by whoever is first, and never changes. */
sealed interface Decision permits Plan, Decision.Abort {
  Decision ABORT = new Abort();

  /** The round commits nothing. Its job may start a new round. */
  record Abort() implements Decision {}
}
