package dev.writepath.lab.verdict;

import java.util.List;
import java.util.stream.Stream;

/**
 * A job that has ended.
 *
 * @param versions what it wrote; several if its input changed between attempts, and then any one of
 *     them is the finished write
 */
public record EndedJob(List<TrialWrite> versions, JobOutcome outcome) {
  public EndedJob {
    versions = List.copyOf(versions);
  }

  public EndedJob(TrialWrite workload, JobOutcome outcome) {
    this(List.of(workload), outcome);
  }

  /** The states in which this job may leave an output that held {@code before}. */
  Stream<List<Row>> statesAfter(List<Row> before) {
    Stream<List<Row>> finished = versions.stream().map(version -> version.applyTo(before));
    return switch (outcome) {
      case COMMITTED -> finished;
      case FAILED -> Stream.of(before);
      case UNKNOWN, DIED -> Stream.concat(Stream.of(before), finished);
    };
  }
}
