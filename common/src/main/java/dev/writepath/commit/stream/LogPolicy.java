package dev.writepath.commit.stream;

import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * When a log is compacted, and what it may forget.
 *
 * @param retention how long a data file stays in the log; compaction drops older entries
 * @param minBatchesToRetain how many of the last batches can still be read as they were
 * @param cleanupDelay how old a log file must be to go, so that a reader can finish with it
 */
public record LogPolicy(
    int compactInterval,
    Optional<Duration> retention,
    boolean deletesOldFiles,
    int minBatchesToRetain,
    Duration cleanupDelay) {
  private static final String LOG = "spark.sql.streaming.fileSink.log.";
  private static final Setting<Integer> COMPACT_INTERVAL =
      Setting.integer(LOG + "compactInterval", 10, 1);
  private static final Setting<Boolean> DELETION = Setting.flag(LOG + "deletion", true);
  private static final Setting<Duration> CLEANUP_DELAY =
      Setting.duration(LOG + "cleanupDelay", "10min", TimeUnit.MILLISECONDS);
  private static final Setting<Integer> MIN_BATCHES =
      Setting.integer("spark.sql.streaming.minBatchesToRetain", 100, 1);

  /** The writer option behind {@link #retention}. */
  public static final Setting<Duration> RETENTION =
      Setting.duration("retention", "0", TimeUnit.MILLISECONDS);

  public static LogPolicy from(Settings settings, Options options) {
    return new LogPolicy(
        settings.get(COMPACT_INTERVAL),
        options.find(RETENTION.key()).map(given -> options.get(RETENTION)),
        settings.get(DELETION),
        settings.get(MIN_BATCHES),
        settings.get(CLEANUP_DELAY));
  }

  boolean retains(SinkFileStatus entry, long nowMillis) {
    return retention.isEmpty()
        || nowMillis - entry.modificationTime() <= retention.get().toMillis();
  }
}
