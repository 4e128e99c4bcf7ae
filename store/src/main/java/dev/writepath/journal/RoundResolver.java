package dev.writepath.journal;

import dev.writepath.store.Durability;
import dev.writepath.store.ExactFiles.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;

/** Brings other jobs' rounds to an end: each is finished, aborted, or found to be over. */
final class RoundResolver {
  private static final long FIRST_POLL_MILLIS = 5;
  private static final long LONGEST_POLL_MILLIS = 200;

  private final OutputStore output;
  private final JournalSettings.Clock clock;

  RoundResolver(OutputStore output) {
    this.output = output;
    this.clock = output.settings.clock();
  }

  /** A round as a listing shows it. {@code announced} is the time of its intent, if it has one. */
  private record Sighting(Round round, OptionalLong announced, boolean decided) {}

  /** Settles every round but {@code own}. No round that was open before can commit after. */
  List<DecidedCommit> settleAll(Optional<Round> own) throws IOException {
    List<DecidedCommit> finished = new ArrayList<>();
    for (Sighting sighting : look()) {
      if (own.filter(round -> round.name().equals(sighting.round.name())).isEmpty()) {
        // Two jobs that waited for each other would both wait in vain.
        boolean goesFirst = own.filter(round -> round.precedes(sighting.round)).isPresent();
        settle(sighting, goesFirst).ifPresent(finished::add);
      }
    }
    return finished;
  }

  /** The rounds that hold a plan. With {@code finish} they are carried out as well. */
  List<DecidedCommit> decided(boolean finish) throws IOException {
    List<DecidedCommit> commits = new ArrayList<>();
    for (Sighting sighting : look()) {
      Round round = sighting.round;
      if (sighting.decided && round.read().orElse(null) instanceof Plan plan && round.hasIntent()) {
        commits.add(finish ? finish(round, plan) : describe(round, plan));
      }
    }
    return commits;
  }

  /** Removes the decisions that have outlived their intents. */
  void tidy() throws IOException {
    for (Sighting sighting : look()) {
      if (sighting.announced.isEmpty()) {
        sighting.round.clearIfOver();
      }
    }
  }

  private Optional<DecidedCommit> settle(Sighting sighting, boolean abortAtOnce)
      throws IOException {
    Round round = sighting.round;
    if (sighting.announced.isEmpty() && round.clearIfOver()) {
      return Optional.empty();
    }
    Optional<Decision> decision = sighting.decided ? round.read() : Optional.empty();
    if (decision.isEmpty() && abortAtOnce) {
      decision = round.forceDecision();
    }
    boolean aborted = decision.equals(Optional.of(Decision.ABORT));
    if (!aborted && !endsByItself(sighting) && decision.isEmpty()) {
      decision = round.forceDecision();
    }
    // An aborted round's files stay: without them its owner could still commit a stale plan.
    return !round.clearIfOver() && decision.orElse(null) instanceof Plan plan
        ? Optional.of(finish(round, plan))
        : Optional.empty();
  }

  private boolean endsByItself(Sighting sighting) throws IOException {
    // The store's clock may be ahead of ours.
    long announced = Math.min(clock.now(), sighting.announced.orElse(Long.MAX_VALUE));
    long deadline = announced + output.settings.ownerWait().toMillis();
    for (long poll = FIRST_POLL_MILLIS;
        clock.now() < deadline;
        poll = Math.min(2 * poll, LONGEST_POLL_MILLIS)) {
      clock.sleep(poll);
      if (!sighting.round.hasIntent()) {
        return true;
      }
    }
    return false;
  }

  private DecidedCommit finish(Round round, Plan plan) throws IOException {
    Durability durability = output.durability();
    // The owner may have died between creating its decision and syncing it.
    durability.syncFolders(List.of(output.path(PlanPaths.OUTPUT)));
    Finisher finisher = new Finisher(output, durability, round, plan);
    finisher.publish();
    finisher.cleanUp();
    return describe(round, plan);
  }

  private static DecidedCommit describe(Round round, Plan plan) {
    return new DecidedCommit(
        round.name(), plan.staging(), plan.moves().size(), plan.oldFiles().size());
  }

  private List<Sighting> look() throws IOException {
    Map<String, Long> intents = new HashMap<>();
    Set<String> decisions = new HashSet<>();
    Set<String> names = new TreeSet<>();
    for (Entry entry : output.list(PlanPaths.OUTPUT)) {
      Matcher file = HiddenNames.ROUND_FILE.matcher(entry.name());
      if (file.matches()) {
        DecisionFormat.requireKnown(file.group(1), output.show(entry.name()));
        names.add(file.group(2));
        if (file.group(3).equals("intent")) {
          intents.put(file.group(2), entry.modified());
        } else {
          decisions.add(file.group(2));
        }
      }
    }
    List<Sighting> sightings = new ArrayList<>();
    for (String name : names) {
      Long time = intents.get(name);
      OptionalLong announced = time == null ? OptionalLong.empty() : OptionalLong.of(time);
      sightings.add(new Sighting(new Round(output, name), announced, decisions.contains(name)));
    }
    return sightings;
  }
}
