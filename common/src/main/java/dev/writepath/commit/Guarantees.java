package dev.writepath.commit;

import java.util.Optional;

/**
 * What a protocol promises for one job on one store. The driver goes by this, and never by a
 * protocol's name.
 *
 * @param keepsOldRows whether {@code deleteWithJob} only takes note, at any time before {@code
 *     commitJob}, so that a job that fails leaves the output as it was
 * @param ordersCommits whether jobs commit to an output one at a time, each only if its {@link
 *     Precondition} holds
 * @param recordsBatchIds whether the commit itself leaves the journal's marker of {@link
 *     Precondition#batchId}, and is ordered for certain against another with that id
 * @param hazard a warning, if the protocol is known to be able to lose or double rows there
 */
public record Guarantees(
    boolean keepsOldRows, boolean ordersCommits, boolean recordsBatchIds, Optional<String> hazard) {
  public static final Guarantees NONE = new Guarantees(false, false, Optional.empty());

  /** Those of a protocol that records no batch ids. */
  public Guarantees(boolean keepsOldRows, boolean ordersCommits, Optional<String> hazard) {
    this(keepsOldRows, ordersCommits, /* recordsBatchIds= */ false, hazard);
  }
}
