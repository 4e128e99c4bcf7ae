package dev.writepath.table.iceberg;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import dev.writepath.table.pointer.PointerStore;
import dev.writepath.table.pointer.Swap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * Publishes a transaction: swaps its tables' pointers, and after losing a race stages the same data
 * on the winner's state and swaps again. The swap is the transaction's place in the serial order.
 */
final class TransactionCommit {
  static final String CREATED_MEANWHILE =
      "this transaction relied on its absence, and another commit created it meanwhile";

  /** Each lost race is someone else's progress, so it is worth going on for long. */
  private static final Duration RACES = Duration.ofMinutes(10);

  private static final Duration OUTAGES = Duration.ofSeconds(3);

  private final Warehouse warehouse;
  private final RetryPolicy retries;
  private final String transactionId;
  private final Collection<StagedTable> tables;
  private final Set<Identifier> absent;
  private boolean mayBeApplied;

  TransactionCommit(
      Warehouse warehouse,
      RetryPolicy retries,
      String transactionId,
      Collection<StagedTable> tables,
      Set<Identifier> absent) {
    this.warehouse = warehouse;
    this.retries = retries;
    this.transactionId = transactionId;
    this.tables = tables;
    this.absent = absent;
  }

  static WriteException conflict(Identifier table, String cause) {
    return Condition.COMMIT_CONFLICT.error(
        "Conflict on the table %s: %s. Run the write again to start from its latest state.",
        table, cause);
  }

  /** Returns once the transaction has committed. */
  void run() {
    if (tables.isEmpty() && absent.isEmpty()) {
      return;
    }
    RetryPolicy.Tries races = retries.upTo(RACES);
    RetryPolicy.Tries outages = retries.upTo(OUTAGES);
    while (true) {
      PointerStore.Outcome outcome = swap();
      if (mayBeApplied) {
        tables.forEach(StagedTable::deleteDroppedMetadata);
        return;
      }
      if (outcome == PointerStore.Outcome.STALE) {
        pauseOrFail(races, Condition.COMMIT_CONFLICT, "other commits kept coming first");
      } else {
        pauseOrFail(outages, Condition.CATALOG_ERROR, "it kept failing to commit");
      }
      catchUp();
    }
  }

  /** Whether a table may point at the staged files. After any failure, they must then stay. */
  boolean mayBeApplied() {
    return mayBeApplied;
  }

  /** One try. If it returns, {@link #mayBeApplied} says for certain whether it took effect. */
  private PointerStore.Outcome swap() {
    List<Swap> swaps = new ArrayList<>();
    List<LostReply.Attempt> written = new ArrayList<>();
    for (StagedTable table : tables) {
      Swap swap = table.prepare();
      swaps.add(swap);
      if (swap.next() != null) {
        written.add(new LostReply.Attempt(swap, table.base(), table.addsSnapshot()));
      }
    }
    absent.forEach(table -> swaps.add(new Swap(table, null, null)));
    tables.forEach(StagedTable::requireFiles);

    // Set beforehand, so that even an Error on the way back cannot lead to deleting live files.
    mayBeApplied = true;
    PointerStore.Outcome outcome;
    try {
      outcome = warehouse.pointers().swap(swaps);
    } catch (WriteException beforeCommitting) {
      mayBeApplied = false;
      throw beforeCommitting;
    }
    mayBeApplied =
        switch (outcome) {
          case SWAPPED -> true;
          case STALE -> false;
          case REPLY_LOST ->
              new LostReply(warehouse, transactionId).wasApplied(written, retries.upTo(OUTAGES));
        };
    return outcome;
  }

  private void catchUp() {
    for (Identifier table : absent) {
      if (warehouse.pointers().load(table).isPresent()) {
        throw conflict(table, CREATED_MEANWHILE);
      }
    }
    tables.forEach(StagedTable::rebase);
  }

  private void pauseOrFail(RetryPolicy.Tries tries, Condition condition, String cause) {
    if (!tries.pause()) {
      throw condition.error(
          "Gave up committing %s to the catalog %s: %s. Run the write again.",
          tables.stream().map(StagedTable::identifier).toList(), warehouse.pointers(), cause);
    }
  }
}
