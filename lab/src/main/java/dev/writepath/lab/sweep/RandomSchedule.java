package dev.writepath.lab.sweep;

import static java.util.Objects.requireNonNull;

import dev.writepath.event.Call;
import dev.writepath.event.Step;
import dev.writepath.lab.sweep.Schedule.Part;
import dev.writepath.lab.verdict.TrialWrite;
import dev.writepath.lab.verdict.TrialWrite.Mode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Draws the schedule of a seed: a round of writes, then one or two of writes or recovery. */
final class RandomSchedule {
  private static final int IDS_PER_WRITE = 100;

  /** A guess at how many calls a recovery makes. The number depends on what it finds. */
  private static final int RECOVERY_CALLS = 20;

  private final Map<Mode, List<Call>> calls;
  private final SplittableRandom random;
  private int writes;

  private RandomSchedule(long seed, Map<Mode, List<Call>> calls) {
    this.calls = new EnumMap<>(calls);
    this.random = new SplittableRandom(seed);
  }

  /** {@code calls} has each mode that the protocol can write, and its calls without faults. */
  static Schedule schedule(long seed, Map<Mode, List<Call>> calls) {
    RandomSchedule generator = new RandomSchedule(seed, calls);
    List<List<Part>> rounds = new ArrayList<>();
    rounds.add(generator.writeOrRace(1));
    for (int more = generator.random.nextInt(1, 3); more > 0; more--) {
      rounds.add(generator.oneIn(3) ? List.of(generator.recovery(0)) : generator.writeOrRace(0));
    }
    return new Schedule(rounds);
  }

  private List<Part> writeOrRace(int leastFailures) {
    if (!oneIn(3)) {
      return List.of(write(random.nextInt(leastFailures, 3), 0));
    }
    Part first = write(random.nextInt(2), random.nextInt(1, 4));
    int pauses = random.nextInt(3);
    return List.of(first, oneIn(4) ? recovery(pauses) : write(random.nextInt(2), pauses));
  }

  private Part write(int failures, int pauses) {
    // An overwrite would wipe out the damage that the jobs before it did.
    boolean keepsEvidence = writes > 0 && calls.containsKey(Mode.APPEND) && oneIn(2);
    Mode mode = keepsEvidence ? Mode.APPEND : pick(List.copyOf(calls.keySet()));
    List<Call> usual = requireNonNull(calls.get(mode));
    List<CallFault> faults = new ArrayList<>();
    for (int i = 0; i < failures + pauses; i++) {
      CallFault.Kind kind = i < failures ? pick(CallFault.Kind.FAILURES) : CallFault.Kind.PAUSES;
      faults.add(new CallFault(kind, callFor(kind, usual)));
    }
    return Part.write(TrialWrite.of(mode, (long) IDS_PER_WRITE * writes++, 2), faults);
  }

  /** Favours the job commit, where a protocol has the most to get wrong. */
  private int callFor(CallFault.Kind kind, List<Call> usual) {
    boolean inCommit = kind != CallFault.Kind.TASK_DIES && !oneIn(3);
    List<Integer> numbers =
        IntStream.range(0, usual.size())
            .filter(i -> kind.appliesTo(usual.get(i)))
            .filter(i -> !inCommit || isInCommit(usual.get(i)))
            .mapToObj(i -> i + 1)
            .toList();
    int number = numbers.isEmpty() ? 1 : pick(numbers);
    // Retries, aborts and an earlier job's leftovers all add calls to the usual ones.
    return inCommit && oneIn(4) ? number + random.nextInt(RECOVERY_CALLS) : number;
  }

  private static boolean isInCommit(Call call) {
    return call.within() == Step.COMMIT_JOB || call.within() == Step.COMMIT_TRANSACTION;
  }

  private Part recovery(int pauses) {
    List<CallFault> faults = new ArrayList<>();
    CallFault.Kind failure = pick(CallFault.Kind.FAILURES);
    // Recovery has no tasks, so that kind means no fault.
    if (failure != CallFault.Kind.TASK_DIES) {
      faults.add(new CallFault(failure, 1 + random.nextInt(RECOVERY_CALLS)));
    }
    for (int i = 0; i < pauses; i++) {
      faults.add(new CallFault(CallFault.Kind.PAUSES, 1 + random.nextInt(RECOVERY_CALLS)));
    }
    return Part.recovery(faults);
  }

  private boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
