package dev.writepath.driver.catalog;

import java.io.Closeable;

/** A catalog whose tables change only through transactions. Many threads may share one. */
public interface TransactionalCatalogPlugin extends CatalogPlugin, Closeable {
  /** Begins a transaction, which holds no lock until it commits. */
  Transaction beginTransaction(TransactionInfo info);

  @Override
  void close();
}
