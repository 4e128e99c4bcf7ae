package dev.writepath.lab.verdict;

import dev.writepath.job.WriteException;
import dev.writepath.store.IoRunnable;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares what a reader sees with the states that the jobs' outcomes allow. */
public final class Judge {
  /** A verdict, and the reason for it in plain words. */
  public record Ruling(Verdict verdict, String why) {}

  /** The rows that a reader found, or its error. */
  private record Reading(List<Row> rows, Optional<String> error) {}

  private Judge() {}

  /**
   * Reads the target, runs {@code recovery}, and reads again. Nothing may be writing to it.
   *
   * @param orders each order in which the jobs may have taken effect; the best verdict counts
   * @param faults a sentence for each fault that fired, saying where
   */
  public static Ruling rule(
      Target target, IoRunnable recovery, List<List<EndedJob>> orders, List<String> faults) {
    Reading before = read(target);
    Optional<String> recoveryError = recover(recovery);
    Reading after = read(target);
    return orders.stream()
        .map(
            jobs ->
                rule(jobs, faults, findFault(before, jobs), recoveryError, findFault(after, jobs)))
        .min(Comparator.comparing(Ruling::verdict))
        .orElseThrow();
  }

  private static Ruling rule(
      List<EndedJob> jobs,
      List<String> faults,
      Optional<String> before,
      Optional<String> recoveryError,
      Optional<String> after) {
    String summary =
        Stream.concat(faults.stream(), Stream.of(outcomes(jobs))).collect(Collectors.joining(" "));
    if (before.isEmpty()) {
      return after.isEmpty()
          ? new Ruling(Verdict.SAFE, "%s, and a reader sees %s.".formatted(summary, promise(jobs)))
          : new Ruling(
              Verdict.UNSAFE,
              "%s, and the output was right until recovery ran. Then %s."
                  .formatted(summary, after.get()));
    }
    String wrong = "%s, but %s.".formatted(summary, before.get());
    if (after.isEmpty()) {
      return new Ruling(Verdict.RECOVERS, wrong + " Recovery puts that right.");
    }
    String still = after.equals(before) ? "" : " After recovery, %s.".formatted(after.get());
    return new Ruling(Verdict.UNSAFE, wrong + still + recoveryError.orElse(""));
  }

  /** The states that an output may be in once these jobs have ended, in this order. */
  public static List<List<Row>> allowedAfter(List<EndedJob> jobs) {
    List<List<Row>> states = List.of(TrialWrite.OLD_ROWS);
    for (EndedJob job : jobs) {
      states = states.stream().flatMap(job::statesAfter).toList();
    }
    return states;
  }

  /** What is wrong with the output, measured from the nearest state that would be right. */
  private static Optional<String> findFault(Reading seen, List<EndedJob> jobs) {
    if (seen.error().isPresent()) {
      return seen.error();
    }
    String objection =
        jobs.stream().anyMatch(job -> job.outcome() == JobOutcome.FAILED)
            ? "though their job failed"
            : "without the rest of their write";
    return allowedAfter(jobs).stream()
        .map(state -> Difference.between(state, seen.rows()))
        .min(Comparator.comparingInt(Difference::size))
        .filter(nearest -> nearest.size() > 0)
        .map(nearest -> nearest.describe(objection));
  }

  private static Reading read(Target target) {
    try {
      return new Reading(target.read(), Optional.empty());
    } catch (IOException e) {
      return new Reading(List.of(), Optional.of("a reader fails: " + e.getMessage()));
    }
  }

  /** A recovery that fails is still judged by the output that it leaves. */
  private static Optional<String> recover(IoRunnable recovery) {
    try {
      recovery.run();
      return Optional.empty();
    } catch (IOException | WriteException e) {
      return Optional.of(" Recovery failed: " + e.getMessage());
    }
  }

  private static String outcomes(List<EndedJob> jobs) {
    return jobs.stream()
        .map(job -> job.outcome().words())
        .collect(Collectors.joining(", the next ", jobs.size() == 1 ? "The job " : "One job ", ""));
  }

  private static String promise(List<EndedJob> jobs) {
    if (jobs.size() > 1) {
      return "what those outcomes promise";
    }
    return switch (jobs.get(0).outcome()) {
      case COMMITTED -> "the finished write";
      case FAILED -> "the old rows";
      case UNKNOWN, DIED -> "all of the write or none of it";
    };
  }
}
