package dev.writepath.driver.catalog;

import java.util.UUID;

/** What a catalog is told about a transaction that begins. */
public interface TransactionInfo {
  /** Unique among a catalog's transactions: a commit whose reply was lost is found by it. */
  String id();

  static TransactionInfo of(String id) {
    return () -> id;
  }

  static TransactionInfo random() {
    return of(UUID.randomUUID().toString());
  }
}
