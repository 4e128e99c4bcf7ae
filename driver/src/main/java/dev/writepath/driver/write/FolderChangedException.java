package dev.writepath.driver.write;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;

/** Another job changed the folder in a way that this job's files no longer fit. */
final class FolderChangedException extends WriteException {
  private static final long serialVersionUID = 1L;

  FolderChangedException(OutputFolder folder) {
    super(
        Condition.COMMIT_CONFLICT,
        "Another job changed the format, the partitions or the columns of %s while this one ran. Run the write again."
            .formatted(folder));
  }
}
