package dev.writepath.layout;

import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.time.ZoneId;
import java.util.OptionalInt;

/** The settings that decide how a task spreads its rows over files. */
public final class WriterSettings {
  private static final Setting<Long> MAX_RECORDS_OPTION =
      Setting.count("maxRecordsPerFile", 0, Long.MIN_VALUE);
  private static final Setting<Long> MAX_RECORDS_SETTING =
      Setting.count("spark.sql.files.maxRecordsPerFile", 0, Long.MIN_VALUE);
  private static final Setting<Integer> MAX_CONCURRENT_WRITERS =
      Setting.integer("spark.sql.maxConcurrentOutputFileWriters", 0, Integer.MIN_VALUE);

  private final long maxRecordsPerFile;
  private final OptionalInt maxConcurrentWriters;
  private final ZoneId timeZone;

  /**
   * Reads them all, so that the driver finds a bad one before any task does.
   *
   * @throws WriteException if one has a value that it does not take
   */
  public WriterSettings(Options options, Settings settings) {
    long records = options.get(MAX_RECORDS_OPTION, settings, MAX_RECORDS_SETTING);
    maxRecordsPerFile = records > 0 ? records : Long.MAX_VALUE;
    maxConcurrentWriters =
        settings.find(MAX_CONCURRENT_WRITERS.key()).isPresent()
            ? OptionalInt.of(settings.get(MAX_CONCURRENT_WRITERS))
            : OptionalInt.empty();
    timeZone = options.timeZone(settings);
  }

  /** Throws as the constructor does. */
  public static void check(Options options, Settings settings) {
    var unused = new WriterSettings(options, settings);
  }

  /** How many rows a file may hold: {@link Long#MAX_VALUE} when there is no limit. */
  public long maxRecordsPerFile() {
    return maxRecordsPerFile;
  }

  /**
   * How many files a task opens before it sorts. With zero or less it sorts from the start. Empty
   * if each task is to choose.
   */
  public OptionalInt maxConcurrentWriters() {
    return maxConcurrentWriters;
  }

  /** The zone of timestamps in folder names. */
  public ZoneId timeZone() {
    return timeZone;
  }
}
