package dev.writepath.lab.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a destination may hold, had its jobs run one at a time in some order. A job that reported
 * success has taken effect, one that failed has not, and one whose outcome is unknown may have.
 */
final class Expectation {
  private final Mode mode;
  private final OutputDigest untouched;
  private Set<OutputDigest> possible;

  /** {@code untouched} is the part of {@code held} that an overwrite has to leave. */
  Expectation(Mode mode, OutputDigest held, OutputDigest untouched) {
    this.mode = mode;
    this.untouched = untouched;
    this.possible = Set.of(held);
  }

  /** Takes the rows of jobs that raced: those that committed, and those that may have. */
  void after(List<OutputDigest> committed, List<OutputDigest> unknown) {
    Set<OutputDigest> next = new LinkedHashSet<>();
    if (mode == Mode.APPEND) {
      OutputDigest added = OutputDigest.sum(committed);
      possible.forEach(before -> next.add(before.plus(added)));
      for (OutputDigest rows : unknown) {
        new ArrayList<>(next).forEach(without -> next.add(without.plus(rows)));
      }
    } else {
      // The jobs write to the same partitions, so only the last one's rows stay.
      committed.forEach(last -> next.add(untouched.plus(last)));
      unknown.forEach(last -> next.add(untouched.plus(last)));
      if (committed.isEmpty()) {
        next.addAll(possible);
      }
    }
    possible = next;
  }

  /** How {@code found} differs from the nearest possible state. If it is one, it alone remains. */
  Optional<String> check(OutputDigest found) {
    if (possible.stream().anyMatch(state -> found.differenceFrom(state).isEmpty())) {
      possible = Set.of(found);
      return Optional.empty();
    }
    return possible.stream()
        .min(Comparator.comparingLong(state -> Math.abs(state.rows() - found.rows())))
        .flatMap(found::differenceFrom);
  }
}
