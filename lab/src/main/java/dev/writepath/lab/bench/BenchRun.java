package dev.writepath.lab.bench;

import dev.writepath.lab.verdict.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one protocol did with one number of executors.
 *
 * @param slots how many tasks the executors together run at once, or zero if that is not known
 * @param sharesCores whether the executors run on the driver's machine
 * @param rows what a reader found in the last output, as are {@code files} and {@code bytes}
 * @param verified whether every output held what its jobs had reported, warm-ups included. A single
 *     writer also has to commit every time.
 * @param error why not; the figures are then those of the writes up to that one
 * @param jobSeconds the spread of {@link Sample#seconds}, whose median the rates go by
 * @param commitSeconds over the job commits of all samples, with their waits and retries
 * @param taskSeconds over the attempts of all samples
 * @param storeCalls by kind, in the sample of median length
 * @param verdicts the fault lab's, if it was asked
 */
public record BenchRun(
    String protocol,
    int executors,
    int slots,
    boolean sharesCores,
    int writers,
    Mode mode,
    long rows,
    long files,
    long bytes,
    boolean verified,
    @Nullable Problem error,
    Seconds seconds,
    Spread jobSeconds,
    double rowsPerSecond,
    double megabytesPerSecond,
    double commitsPerSecond,
    Percentiles commitSeconds,
    Outcomes jobs,
    Percentiles taskSeconds,
    Memory peakMemoryBytes,
    Map<String, Long> storeCalls,
    Map<String, Map<String, Long>> storeCallsByPhase,
    List<Sample> samples,
    List<Safety> verdicts) {

  /** A saved run may lack the figures of a race, and then had one writer. */
  public BenchRun {
    writers = Math.max(1, writers);
    mode = Objects.requireNonNullElse(mode, Mode.CREATE);
    commitSeconds = Objects.requireNonNullElse(commitSeconds, new Percentiles(0, 0, 0, 0));
    jobs = Objects.requireNonNullElse(jobs, new Outcomes(0, 0, 0, 0));
  }

  /**
   * How the jobs of all samples ended.
   *
   * @param conflicts those that failed with {@code COMMIT_CONFLICT}
   * @param failures those that failed otherwise, or whose outcome is unknown
   * @param retries how often a job tried its commit again: a journal's round, or a table's swap
   */
  public record Outcomes(long commits, long conflicts, long failures, long retries) {}

  /** What went wrong. */
  public record Problem(String condition, String message) {}

  /**
   * The samples' medians, and their sum.
   *
   * @param startup starting the executors, which happened once, and setting a job up
   */
  public record Seconds(double startup, double tasks, double commit, double total) {}

  /** The range of some measurements. */
  public record Spread(double min, double median, double max) {
    /** Whether chance could explain the difference between the two medians. */
    public boolean overlaps(Spread other) {
      return min <= other.max && other.min <= max;
    }
  }

  /** Computed by the nearest-rank method. */
  public record Percentiles(double p50, double p95, double p99, double max) {}

  /**
   * Each process's own largest resident size.
   *
   * @param driver since the benchmark began, so it includes earlier runs and their verification
   * @param executors the sum over those that ran a task
   */
  public record Memory(long driver, long executors) {}

  /** The label of a protocol's {@link Verdict} in one scenario. */
  public record Safety(String scenario, String verdict) {}

  /** The scenarios in which the protocol got {@code verdict}. */
  public List<String> scenarios(Verdict verdict) {
    return verdicts.stream()
        .filter(safety -> safety.verdict().equals(verdict.label()))
        .map(Safety::scenario)
        .toList();
  }

  /** {@link #jobSeconds}, over the commits that a round has on average. */
  Spread secondsPerCommit() {
    double commits = samples.stream().mapToInt(Sample::commits).average().orElse(1);
    return new Spread(
        jobSeconds.min() / commits, jobSeconds.median() / commits, jobSeconds.max() / commits);
  }

  /** How many store calls a round made, of any kind. */
  public long calls() {
    return sum(storeCalls);
  }

  /** How many of those it made in one of a {@link Sample}'s phases. */
  public long calls(String phase) {
    return sum(storeCallsByPhase.getOrDefault(phase, Map.of()));
  }

  BenchRun with(List<Safety> verdicts) {
    return new BenchRun(
        protocol,
        executors,
        slots,
        sharesCores,
        writers,
        mode,
        rows,
        files,
        bytes,
        verified,
        error,
        seconds,
        jobSeconds,
        rowsPerSecond,
        megabytesPerSecond,
        commitsPerSecond,
        commitSeconds,
        jobs,
        taskSeconds,
        peakMemoryBytes,
        storeCalls,
        storeCallsByPhase,
        samples,
        verdicts);
  }

  private static long sum(Map<String, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }
}
