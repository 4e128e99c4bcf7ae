package dev.writepath.driver.recovery;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * Something in an output that readers ignore, left by a job that crashed or still runs.
 *
 * @param age of the newest thing in it
 * @param files how many files it holds, not counting markers and checksums
 */
public record Leftover(Path path, Kind kind, Duration age, int files) {
  /** Who leaves it. */
  public enum Kind {
    HADOOP_STAGING,
    SPARK_STAGING,
    JOURNAL_STAGING,
    JOURNAL_ROUND,
    UNLOGGED_STREAM_FILE,
    ORPHAN_DATA_FILE,
    ORPHAN_METADATA_FILE,
    /** The folder in which the tasks of S3A's magic committer list their uploads. */
    MAGIC_STAGING,
    /** A multipart upload to S3 that was never completed. Its path is the file it would become. */
    PENDING_UPLOAD,
    /** The scratch files of a write with a target file size. */
    SHUFFLE_FILES;

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Why removing it may lose rows even though its job is dead. */
  public Optional<String> caution() {
    return kind == Kind.SPARK_STAGING && files > 0
        ? Optional.of(
            "This may be a partition's only copy: a dynamic overwrite deletes a partition before it moves the new one in from here.")
        : Optional.empty();
  }

  /** Whether nothing in it has changed for {@code time}. */
  public boolean isOlderThan(Duration time) {
    return age.compareTo(time) >= 0;
  }
}
