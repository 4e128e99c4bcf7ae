package dev.writepath.journal;

import static java.util.Objects.requireNonNullElse;

import dev.writepath.store.Backoff;
import dev.writepath.store.Durability;
import dev.writepath.store.ExactFiles.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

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
  private record ListedRound(Round round, @Nullable Long announced, boolean decided) {}

  /** Resolves every round but {@code own}. No round that was open before can commit after. */
  List<DecidedCommit> resolveAll(Optional<Round> own) throws IOException {
    List<DecidedCommit> finished = new ArrayList<>();
    for (ListedRound listed : listRounds()) {
      if (own.filter(round -> round.name().equals(listed.round.name())).isEmpty()) {
        // The older round does not wait, or two jobs would wait for each other.
        boolean goesFirst = own.filter(round -> round.precedes(listed.round)).isPresent();
        resolve(listed, goesFirst).ifPresent(finished::add);
      }
    }
    return finished;
  }

  /** The rounds that hold a plan. With {@code finish} they are carried out as well. */
  List<DecidedCommit> decided(boolean finish) throws IOException {
    List<DecidedCommit> commits = new ArrayList<>();
    for (ListedRound listed : listRounds()) {
      Round round = listed.round;
      if (listed.decided && round.read().orElse(null) instanceof Plan plan && round.hasIntent()) {
        commits.add(finish ? finish(round, plan) : describe(round, plan));
      }
    }
    return commits;
  }

  /** Removes the decisions that have outlived their intents. */
  void removeOrphanDecisions() throws IOException {
    for (ListedRound listed : listRounds()) {
      if (listed.announced == null) {
        listed.round.clearIfOver();
      }
    }
  }

  private Optional<DecidedCommit> resolve(ListedRound listed, boolean abortAtOnce)
      throws IOException {
    Round round = listed.round;
    if (listed.announced == null && round.clearIfOver()) {
      return Optional.empty();
    }
    Optional<Decision> decision = listed.decided ? round.read() : Optional.empty();
    if (decision.isEmpty() && abortAtOnce) {
      decision = round.forceDecision();
    }
    boolean aborted = decision.equals(Optional.of(Decision.ABORT));
    if (!aborted && !endsByItself(listed) && decision.isEmpty()) {
      decision = round.forceDecision();
    }
    // An aborted round's files stay: without them its owner could still commit a stale plan.
    return !round.clearIfOver() && decision.orElse(null) instanceof Plan plan
        ? Optional.of(finish(round, plan))
        : Optional.empty();
  }

  private boolean endsByItself(ListedRound listed) throws IOException {
    // The store's clock may be ahead of ours.
    long announced = Math.min(clock.now(), requireNonNullElse(listed.announced, Long.MAX_VALUE));
    long deadline = announced + output.settings.ownerWait().toMillis();
    Backoff backoff = new Backoff(FIRST_POLL_MILLIS, LONGEST_POLL_MILLIS);
    while (clock.now() < deadline) {
      clock.sleep(backoff.next());
      if (!listed.round.hasIntent()) {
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

  private List<ListedRound> listRounds() throws IOException {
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
    return names.stream()
        .map(
            name ->
                new ListedRound(
                    new Round(output, name), intents.get(name), decisions.contains(name)))
        .toList();
  }
}
