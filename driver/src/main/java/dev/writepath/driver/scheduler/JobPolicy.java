package dev.writepath.driver.scheduler;

import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * When a job's tasks are run again, and when they are run twice at once.
 *
 * @param maxFailures how many failed attempts of one task fail the job
 * @param quantile the share of tasks that must have finished before any counts as slow
 * @param multiplier how many times the median time an attempt must have taken to count as slow
 * @param minRuntime the time below which no attempt counts as slow
 */
public record JobPolicy(
    int maxFailures,
    boolean speculation,
    Duration speculationInterval,
    double quantile,
    double multiplier,
    Duration minRuntime) {
  private static final Setting<Integer> MAX_FAILURES =
      Setting.integer("spark.task.maxFailures", 4, 1);
  private static final Setting<Boolean> SPECULATION = Setting.flag("spark.speculation", false);
  private static final Setting<Duration> INTERVAL =
      Setting.duration("spark.speculation.interval", "100ms", TimeUnit.MILLISECONDS);
  private static final Setting<Double> QUANTILE =
      Setting.number("spark.speculation.quantile", 0.9, 0, 1);
  private static final Setting<Double> MULTIPLIER =
      Setting.number("spark.speculation.multiplier", 3, 0, 1_000_000);
  private static final Setting<Duration> MIN_RUNTIME =
      Setting.duration("spark.speculation.minTaskRuntime", "100ms", TimeUnit.MILLISECONDS);

  /** Reads a job's settings, and throws a {@link WriteException} if one has a bad value. */
  public static JobPolicy from(Settings settings) {
    return new JobPolicy(
        settings.get(MAX_FAILURES),
        settings.get(SPECULATION),
        settings.get(INTERVAL),
        settings.get(QUANTILE),
        settings.get(MULTIPLIER),
        settings.get(MIN_RUNTIME));
  }
}
