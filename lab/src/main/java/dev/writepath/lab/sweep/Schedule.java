package dev.writepath.lab.sweep;

import dev.writepath.lab.verdict.TrialWrite;
import java.util.List;
import java.util.Optional;

/**
 * The writes and recoveries to run on a fresh output, with their faults.
 *
 * @param rounds run one after another; the parts of a round take turns, changing at each pause
 */
record Schedule(List<List<Part>> rounds) {
  /** A write, or without a workload a recovery, and what is to happen to it. */
  record Part(Optional<TrialWrite> workload, List<CallFault> faults) {
    static Part write(TrialWrite workload, List<CallFault> faults) {
      return new Part(Optional.of(workload), faults);
    }

    static Part recovery(List<CallFault> faults) {
      return new Part(Optional.empty(), faults);
    }

    /** Such as "append of ids 0 to 7". */
    String describe() {
      return workload
          .map(
              write ->
                  write.rows().isEmpty()
                      ? StableNames.of(write.mode())
                      : "%s of ids %d to %d"
                          .formatted(
                              StableNames.of(write.mode()).replaceFirst("-(?=[a-z]+$)", " "),
                              write.rows().get(0).id(),
                              write.rows().get(write.rows().size() - 1).id()))
          .orElse("recovery");
    }
  }

  /** Whether it ends in a power cut. Only a schedule of one write does. */
  boolean cutsPower() {
    return rounds.get(0).get(0).faults().stream()
        .anyMatch(fault -> fault.kind() == CallFault.Kind.POWER_CUT);
  }

  static Schedule of(TrialWrite workload, CallFault... faults) {
    return new Schedule(List.of(List.of(Part.write(workload, List.of(faults)))));
  }
}
