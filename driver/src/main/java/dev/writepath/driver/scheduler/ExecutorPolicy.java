package dev.writepath.driver.scheduler;

import dev.writepath.job.Condition;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * How many executors to keep, and how long to wait for them.
 *
 * @param silenceTimeout how long an executor may send nothing
 * @param killTimeout how long a killed attempt, or a killed executor, may take to end
 * @param maxLosses how many executors may be lost in a row, with no task finished in between,
 *     before they are no longer replaced
 */
public record ExecutorPolicy(
    int executors,
    int slots,
    Duration heartbeatInterval,
    Duration silenceTimeout,
    Duration startTimeout,
    Duration killTimeout,
    int maxLosses) {
  static final Setting<Duration> HEARTBEAT_INTERVAL =
      Setting.duration("spark.executor.heartbeatInterval", "1s", TimeUnit.MILLISECONDS);
  static final Setting<Duration> SILENCE_TIMEOUT =
      Setting.duration("spark.network.timeout", "30s", TimeUnit.SECONDS);
  public static final Setting<Duration> START_TIMEOUT =
      Setting.duration("writepath.executor.startTimeout", "60s", TimeUnit.SECONDS);
  static final Setting<Duration> KILL_TIMEOUT =
      Setting.duration("spark.task.reaper.killTimeout", "10s", TimeUnit.MILLISECONDS);

  /** Reads a cluster's settings, and throws a {@link WriteException} if one has a bad value. */
  public static ExecutorPolicy from(int executors, int slots, Settings settings) {
    Duration heartbeat = settings.get(HEARTBEAT_INTERVAL);
    Duration silence = settings.get(SILENCE_TIMEOUT);
    if (heartbeat.isZero() || heartbeat.compareTo(silence) >= 0) {
      throw Condition.INVALID_CONF_VALUE.error(
          "The setting %s (%s) must be above zero and below %s (%s).",
          HEARTBEAT_INTERVAL.key(), text(heartbeat), SILENCE_TIMEOUT.key(), text(silence));
    }
    // High enough that a task which crashes its executors reaches maxFailures first, and is named.
    Setting<Integer> maxLosses =
        Setting.integer("spark.executor.maxNumFailures", Math.max(8, 4 * executors), 1);
    return new ExecutorPolicy(
        executors,
        slots,
        heartbeat,
        silence,
        settings.get(START_TIMEOUT),
        settings.get(KILL_TIMEOUT),
        settings.get(maxLosses));
  }

  /** Formats a duration as it is written in a setting. */
  public static String text(Duration time) {
    return time.toMillisPart() == 0 ? time.toSeconds() + "s" : time.toMillis() + "ms";
  }
}
