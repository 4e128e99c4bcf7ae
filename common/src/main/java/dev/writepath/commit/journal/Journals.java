package dev.writepath.commit.journal;

import dev.writepath.job.Condition;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.journal.Journal;
import dev.writepath.journal.JournalException;
import dev.writepath.journal.JournalSettings;
import dev.writepath.store.Parallel;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Puts the journal in this program's terms: its settings, and its errors. */
public final class Journals {
  /** How old another job's round may get before it is aborted, or finished for its owner. */
  public static final Setting<Duration> OWNER_WAIT =
      Setting.duration(
          JournalSettings.OWNER_WAIT_KEY, JournalSettings.DEFAULT_OWNER_WAIT, TimeUnit.SECONDS);

  /** How many store calls a commit makes at once. */
  public static final Setting<Integer> THREADS =
      Setting.integer(Parallel.THREADS_KEY, Parallel.DEFAULT_THREADS, 1);

  private Journals() {}

  /**
   * The journal of {@code output}, paced by the settings in {@code conf}.
   *
   * @throws WriteException if one of those has a value that it does not take
   */
  public static Journal open(Path output, Configuration conf) throws IOException {
    return new Journal(output.getFileSystem(conf), output, journalSettings(conf));
  }

  static JournalSettings journalSettings(Configuration conf) {
    return new JournalSettings(read(OWNER_WAIT, conf), read(THREADS, conf));
  }

  /** Turns the journal's exception into one that has a {@link Condition}. */
  public static WriteException explain(JournalException error) {
    Condition condition =
        switch (error.reason()) {
          case CONFLICT -> Condition.COMMIT_CONFLICT;
          case OUTPUT_EXISTS -> Condition.PATH_ALREADY_EXISTS;
          case UNREADABLE -> Condition.INVALID_LOG_VERSION;
          case OBSTRUCTED -> Condition.JOB_COMMIT_FAILED;
          case UNKNOWN -> Condition.COMMIT_STATE_UNKNOWN;
        };
    return new WriteException(condition, error.getMessage(), error);
  }

  private static <T> T read(Setting<T> setting, Configuration conf) {
    return Settings.NONE
        .with(setting.key(), conf.get(setting.key(), setting.defaultText()))
        .get(setting);
  }
}
