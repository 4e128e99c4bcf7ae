package dev.writepath.driver.cluster;

import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import java.util.OptionalLong;

/**
 * How many executors a cluster has, and how large each is.
 *
 * @param cores how many attempts each executor runs at once
 * @param memoryBytes each executor's heap, or empty for the launcher's default
 */
public record ClusterSpec(int executors, int cores, OptionalLong memoryBytes, Settings settings) {
  public ClusterSpec {
    requirePositive("--executors", executors);
    requirePositive("--cores", cores);
    requirePositive("--executor-memory", memoryBytes.orElse(1));
  }

  private static void requirePositive(String flag, long value) {
    if (value < 1) {
      throw Condition.INVALID_ARGUMENT.error("%s must be at least 1, not %d.", flag, value);
    }
  }
}
