package dev.writepath.driver.catalog;

import dev.writepath.job.WriteException;
import java.io.Closeable;

/**
 * Reads and writes of any number of tables that take effect together or not at all.
 *
 * <p>The driver does all of a write's reading and writing through {@link #catalog}, calls {@link
 * #commit} on success or {@link #abort} on failure, and then always {@link #close}. Committed
 * transactions are serializable. One thread at a time may use a transaction and its tables.
 */
public interface Transaction extends Closeable {
  /** The catalog that tracks what is read and written within this transaction. */
  CatalogPlugin catalog();

  /**
   * Makes all writes visible to others. Resolves a conflict or throws. Either way the transaction
   * has ended.
   *
   * @throws WriteException {@code COMMIT_STATE_UNKNOWN} if the commit may have taken effect, and
   *     then nothing is deleted; under any other condition, such as {@code COMMIT_CONFLICT}, no
   *     table has changed and what was staged is discarded
   * @throws IllegalStateException once committed or aborted
   */
  void commit();

  /** Discards what was staged, data files too. Idempotent; no effect after a commit or an abort. */
  void abort();

  /**
   * Offers scans that are already materialized, such as a cached result's, to the read set.
   *
   * @return true, having taken all, if each belongs to this catalog and shows its table as this
   *     transaction sees it; otherwise false, having taken none
   */
  boolean registerScans(Scan[] scans);

  /**
   * Releases resources, whether or not the call before it threw, and aborts a transaction that has
   * not ended. Idempotent.
   */
  @Override
  void close();
}
