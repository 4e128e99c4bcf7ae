package dev.writepath.commit;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.Optional;

/** What a job found at its start, and relies on still when it commits. */
public interface Precondition {
  Precondition NONE = () -> {};

  /**
   * Looks at the output, at a moment after which no other job can commit before this one.
   *
   * @throws WriteException to refuse the commit
   */
  void check() throws IOException;

  /**
   * Whether the job is to create the output. If another job has written there, the commit is
   * refused with {@link Condition#PATH_ALREADY_EXISTS}.
   */
  default boolean mustBeFirst() {
    return false;
  }

  /** The batch id for the commit to record. {@link #check} refuses one that is recorded already. */
  default Optional<String> batchId() {
    return Optional.empty();
  }
}
