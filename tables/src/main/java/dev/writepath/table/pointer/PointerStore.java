package dev.writepath.table.pointer;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Where tables' pointers are kept. Its {@code toString} names it in a message. Thread-safe. */
public interface PointerStore {
  /** How a swap ended. */
  enum Outcome {
    SWAPPED,
    /** Some pointer was not the one expected, and none has changed. */
    STALE,
    /** The store was asked to commit, and its answer did not arrive. */
    REPLY_LOST
  }

  /** A table that the same store lists under another catalog's name. */
  record Foreign(String catalog, String table, String metadataLocation) {}

  /** The tables of other catalogs, in a store that several can share. */
  default List<Foreign> ofOtherCatalogs() {
    return List.of();
  }

  /** The table's current metadata file, if the table exists. */
  Optional<String> load(Identifier table);

  /**
   * Makes all the swaps at once, or none.
   *
   * @throws WriteException if that failed before anything could change
   */
  Outcome swap(List<Swap> swaps);

  /**
   * Removes the store's record of states from before {@code cutoff}, if it keeps one.
   *
   * @return how many entries went or, in a dry run, would go
   */
  default int prune(Instant cutoff, boolean dryRun) throws IOException {
    return 0;
  }

  /** Returns once a swap whose reply was lost has either taken effect, or never can. */
  void awaitEnd(Swap swap);
}
