package dev.writepath.driver.catalog;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;

/** The conflict of a transaction with another that committed one of its batches first. */
public final class BatchCommittedException extends WriteException {
  private static final long serialVersionUID = 1L;

  public BatchCommittedException(Identifier table, String batchId) {
    super(
        Condition.COMMIT_CONFLICT,
        "Another write committed the batch '%s' to the table %s meanwhile. Run this one again, and it skips that batch."
            .formatted(batchId, table));
  }
}
