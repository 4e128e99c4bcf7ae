package dev.writepath.journal;

import java.util.Optional;

/**
 * A commit that was decided, and that its owner had not finished.
 *
 * @param staging the name of its job's staging folder. A removal of leftovers has none.
 * @param added how many files it adds
 * @param removed how many it removes
 */
public record DecidedCommit(String round, Optional<String> staging, int added, int removed) {
  /** Whether this names a file or folder that is removed when the commit is finished. */
  public boolean owns(String name) {
    return staging.equals(Optional.of(name))
        || (HiddenNames.isOfARound(name) && name.contains(round));
  }
}
