package dev.writepath.journal;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A job that writes one file, named after it, in each of its partitions; and how it ended. */
final class SimulatedJob {
  enum Mode {
    APPEND,
    OVERWRITE,
    DYNAMIC
  }

  enum Outcome {
    COMMITTED,
    FAILED,
    EITHER
  }

  final String name;
  final Mode mode;
  final List<String> partitions;
  Outcome outcome = Outcome.EITHER;
  long began;
  long ended = Long.MAX_VALUE;

  SimulatedJob(String name, Mode mode, List<String> partitions) {
    this.name = name;
    this.mode = mode;
    this.partitions = partitions;
  }

  List<String> files() {
    return partitions.stream().map(partition -> partition + "/" + name).toList();
  }

  /** Whether some order of {@code jobs}, one at a time, turns {@code state} into {@code result}. */
  static boolean explain(List<SimulatedJob> jobs, Set<String> state, Set<String> result) {
    if (state.equals(result) && jobs.stream().noneMatch(job -> job.outcome == Outcome.COMMITTED)) {
      return true;
    }
    for (SimulatedJob next : jobs) {
      List<SimulatedJob> rest = jobs.stream().filter(job -> !job.equals(next)).toList();
      if (next.outcome != Outcome.FAILED
          && rest.stream().noneMatch(job -> job.ended < next.began)
          && explain(rest, next.appliedTo(state), result)) {
        return true;
      }
    }
    return false;
  }

  private Set<String> appliedTo(Set<String> state) {
    Set<String> after = new TreeSet<>(state);
    after.removeIf(
        file ->
            mode == Mode.OVERWRITE
                || (mode == Mode.DYNAMIC && partitions.contains(PlanPaths.parent(file))));
    after.addAll(files());
    return after;
  }

  @Override
  public String toString() {
    return "%s %s %s %s".formatted(name, mode, partitions, outcome);
  }
}
