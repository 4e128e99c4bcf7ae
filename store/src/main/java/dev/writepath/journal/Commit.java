package dev.writepath.journal;

import dev.writepath.journal.JournalException.Reason;
import dev.writepath.store.Durability;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job's own commit: it starts rounds until its plan is decided in one, then carries it out. */
final class Commit {
  private static final Logger LOG = LoggerFactory.getLogger(Commit.class);
  private static final int MOST_ROUNDS = 100;
  private static final int LONGEST_BACK_OFF_IN_ROUNDS = 16;
  private static final long SHORTEST_ROUND_MILLIS = 10;
  private static final long LONGEST_ROUND_MILLIS = 2_000;

  /** Makes the plan of a round, once every other round is resolved. */
  @FunctionalInterface
  interface Planning {
    Plan plan(Round round) throws IOException;
  }

  private enum Outcome {
    DECIDED,
    FINISHED_BY_ANOTHER,
    ABORTED
  }

  private final OutputStore output;
  private final Durability durability;
  private final Planning planning;
  private boolean mayBeDecided;

  Commit(OutputStore output, Durability durability, Planning planning) {
    this.output = output;
    this.durability = durability;
    this.planning = planning;
  }

  /** Whether the plan may have been decided. If so, the staged files must not be deleted. */
  boolean mayBeDecided() {
    return mayBeDecided;
  }

  void run() throws IOException {
    JournalSettings.Clock clock = output.settings.clock();
    long since = clock.now();
    for (int rounds = 1; rounds <= MOST_ROUNDS; rounds++) {
      long start = clock.now();
      if (take(Round.next(output, since))) {
        return;
      }
      // Give the competing job time to finish. It needs about as long as this round took.
      long length =
          Math.max(SHORTEST_ROUND_MILLIS, Math.min(clock.now() - start, LONGEST_ROUND_MILLIS));
      clock.sleep(
          Math.floorMod(clock.random(), length * Math.min(rounds, LONGEST_BACK_OFF_IN_ROUNDS)));
    }
    throw new JournalException(
        Reason.CONFLICT,
        "Other jobs that write to %s got ahead of this one %d times. Run it again, and give them all a longer writepath.journal.ownerWait."
            .formatted(output, MOST_ROUNDS));
  }

  /** Returns false if another job aborted the round. */
  private boolean take(Round round) throws IOException {
    try {
      round.announce();
      new RoundResolver(output).resolveAll(Optional.of(round));
      Plan plan = planning.plan(round);
      Outcome outcome = decide(round, plan);
      if (outcome == Outcome.DECIDED) {
        finish(round, plan);
      } else if (outcome == Outcome.FINISHED_BY_ANOTHER) {
        withdraw(round);
      }
      return outcome != Outcome.ABORTED;
    } finally {
      if (!mayBeDecided) {
        withdraw(round);
      }
    }
  }

  private Outcome decide(Round round, Plan plan) throws IOException {
    mayBeDecided = true;
    boolean accepted;
    try {
      accepted = round.propose(plan);
    } catch (IOException | RuntimeException replyLost) {
      Outcome outcome = findOutcome(round, plan, false);
      if (outcome == Outcome.ABORTED) {
        throw replyLost;
      }
      return outcome;
    }
    // Check even after a refusal: the client may have retried, and lost to its own first request.
    return findOutcome(round, plan, accepted);
  }

  private Outcome findOutcome(Round round, Plan plan, boolean accepted) throws JournalException {
    Optional<Outcome> outcome;
    try {
      outcome =
          output.retrying(
              () -> {
                boolean stands = accepted || round.forceDecision().orElse(null) instanceof Plan;
                return round.hasIntent()
                    ? Optional.of(stands ? Outcome.DECIDED : Outcome.ABORTED)
                    : inferFromFiles(plan);
              });
    } catch (IOException | RuntimeException e) {
      throw unknown(
          "The store failed as the commit to %s was being decided (%s), so it may or may not stand.",
          e);
    }
    if (outcome.isEmpty()) {
      withdraw(round);
      throw new JournalException(
          Reason.UNKNOWN,
          ("This job stalled as it committed, and none of its files is in %s. Either the commit was finished for it"
                  + " and a later overwrite replaced it, or 'writepath recover --older-than' removed its work."
                  + " Run it again if its rows should be there.")
              .formatted(output));
    }
    mayBeDecided = outcome.get() != Outcome.ABORTED;
    return outcome.get();
  }

  /**
   * The intent is gone: either another process finished the plan, or the round was aborted and
   * cleaned up. The data files show which, unless a later overwrite has removed them.
   */
  private Optional<Outcome> inferFromFiles(Plan plan) throws IOException {
    // A batch's marker may be that of another copy, so data files are the better evidence.
    List<String> data =
        plan.destinations().stream().filter(file -> !BatchMarkers.isMarker(file)).toList();
    List<String> added = data.isEmpty() ? plan.destinations() : data;
    boolean tookEffect =
        added.isEmpty()
            ? output.missing(plan.oldFiles()).size() == plan.oldFiles().size()
            : output.missing(added).size() < added.size();
    if (tookEffect) {
      return Optional.of(Outcome.FINISHED_BY_ANOTHER);
    }
    return output.missing(plan.stagedFiles()).isEmpty()
        ? Optional.of(Outcome.ABORTED)
        : Optional.empty();
  }

  private void finish(Round round, Plan plan) throws JournalException {
    Finisher finisher = new Finisher(output, durability, round, plan);
    try {
      finisher.publish();
    } catch (IOException | RuntimeException e) {
      throw unknown(
          "The commit to %s is decided but not finished (%s), so readers may see part of it.", e);
    }
    try {
      finisher.cleanUp();
    } catch (IOException | RuntimeException e) {
      LOG.warn(
          "The commit to {} is finished, but hidden files remain ({}). Run writepath recover.",
          output,
          e.toString());
    }
  }

  private void withdraw(Round round) {
    try {
      round.clear();
    } catch (IOException | RuntimeException e) {
      LOG.warn("Cannot remove {} ({})", output.show(round.intent()), e.toString());
    }
  }

  private JournalException unknown(String state, Exception cause) {
    return new JournalException(
        Reason.UNKNOWN,
        String.format(Locale.ROOT, state, output, cause)
            + " Do not run the job again yet: 'writepath recover %s' finishes a decided commit, and says if it found one."
                .formatted(output),
        cause);
  }
}
