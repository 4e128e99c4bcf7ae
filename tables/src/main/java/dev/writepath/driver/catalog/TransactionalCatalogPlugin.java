package dev.writepath.driver.catalog;

import dev.writepath.job.WriteException;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** A catalog whose tables change only through transactions. Many threads may share one. */
public interface TransactionalCatalogPlugin extends CatalogPlugin, Closeable {
  /** Begins a transaction, which holds no lock until it commits. */
  Transaction beginTransaction(TransactionInfo info);

  /** The folder that a table of that name gets when it is created here. */
  Path location(Identifier table);

  /**
   * Looks for the files that writes to a table left and never committed. It is safe to interrupt
   * and to repeat. A running write's files are orphans too, and it fails if it loses one.
   *
   * @param olderThan the age from which an orphan counts as old
   * @param removes whether to remove the old ones
   * @throws WriteException if there is no such table, or its folder may hold others' live files
   */
  Orphans findOrphans(Identifier table, Optional<Duration> olderThan, boolean removes)
      throws IOException;

  /**
   * Removes a table's snapshots from an age on, except those that it has to keep, and then the
   * files that only they name. It is safe to interrupt and to repeat.
   *
   * @throws WriteException if there is no such table, or others may use its files
   */
  Expiry expireSnapshots(Identifier table, Duration olderThan, boolean dryRun) throws IOException;

  @Override
  void close();
}
