package dev.writepath.journal;

import dev.writepath.journal.Plan.Move;
import dev.writepath.store.Durability;
import dev.writepath.store.ExactFiles;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * Carries out a plan. Any number of finishers may do so at once, and one may stall anywhere and
 * resume after later commits: a staged file moves only once, and no later file has an old one's
 * name.
 */
final class Finisher {
  private static final int MOVE_TRIES = 10;

  private final OutputStore output;
  private final Durability durability;
  private final Round round;
  private final Plan plan;

  Finisher(OutputStore output, Durability durability, Round round, Plan plan) {
    this.output = output;
    this.durability = durability;
    this.round = round;
    this.plan = plan;
  }

  /** Makes readers see the finished write, unless someone else has. */
  void publish() throws IOException {
    output.retrying(this::tryToPublish);
  }

  /** Removes the staging, the intent and the decision. Until then no later round may decide. */
  void cleanUp() throws IOException {
    output.retrying(
        () -> {
          if (plan.staging().isPresent()) {
            removeStaging(plan.staging().get());
          }
          round.clear();
          return true;
        });
  }

  private boolean tryToPublish() throws IOException {
    Set<String> obstacles = obstacles();
    remove(obstacles);
    output.parallel.forEach(plan.moves(), this::move);
    List<String> missing = output.missing(plan.destinations());
    if (!missing.isEmpty()) {
      if (round.hasIntent()) {
        throw lost(missing);
      }
      // Someone else has finished, and a later overwrite has replaced these files.
      return false;
    }
    // A disk may keep a later removal and lose an earlier rename.
    syncFoldersAbove(plan.destinations());
    remove(plan.oldFiles().stream().filter(file -> !obstacles.contains(file)).toList());
    pruneFolders();

    switch (plan.marker()) {
      case WRITE -> markSuccess();
      case REMOVE -> output.remove(HiddenNames.SUCCESS);
      case KEEP -> {}
    }
    // Sync the removals now. After the intent is gone, nobody would redo those a power cut undid.
    syncFoldersAbove(Stream.concat(plan.oldFiles().stream(), plan.oldFolders().stream()).toList());
    return true;
  }

  private void syncFoldersAbove(List<String> planPaths) throws IOException {
    Set<String> folders = new TreeSet<>(Set.of(PlanPaths.OUTPUT));
    planPaths.forEach(planPath -> folders.addAll(PlanPaths.ancestors(planPath)));
    durability.syncFolders(folders.stream().map(output::path).toList());
  }

  private void markSuccess() throws IOException {
    try {
      output.fs.create(output.path(HiddenNames.SUCCESS), true).close();
    } catch (IOException e) {
      // Another finisher may be writing it, or it is another user's. An empty file serves as it is.
      if (!output.exists(HiddenNames.SUCCESS)) {
        throw e;
      }
    }
  }

  /** Old files and links that have the name of a folder which new files go into. */
  private Set<String> obstacles() {
    Set<String> obstacles = new TreeSet<>();
    plan.moves().forEach(move -> obstacles.addAll(PlanPaths.ancestors(move.destination())));
    obstacles.retainAll(new HashSet<>(plan.oldFiles()));
    return obstacles;
  }

  private void move(Move move) throws IOException {
    Path staged = output.path(move.staged());
    Path destination = output.path(move.destination());
    if (leadsThroughLink(move.staged())) {
      return;
    }
    // A stalled finisher of an earlier plan may prune the folder between mkdirs and the move.
    for (int tries = 0; tries < MOVE_TRIES; tries++) {
      if (tryMove(staged, move)
          || !output.exists(move.staged())
          || output.exists(move.destination())) {
        return;
      }
      output.fs.mkdirs(destination.getParent());
    }
    throw new IOException("Cannot move %s to %s".formatted(staged, destination));
  }

  /** Where a rename is a copy, it fails in many ways when another finisher deletes its source. */
  private boolean tryMove(Path staged, Move move) throws IOException {
    try {
      return ExactFiles.move(output.fs, staged, output.path(move.destination()));
    } catch (IOException e) {
      if (output.exists(move.staged())) {
        throw e;
      }
      return false;
    }
  }

  private void pruneFolders() throws IOException {
    Set<String> inUse = new HashSet<>();
    plan.moves().forEach(move -> inUse.addAll(PlanPaths.ancestors(move.destination())));
    TreeMap<Integer, List<String>> byDepth =
        plan.oldFolders().stream()
            .filter(folder -> !inUse.contains(folder))
            .collect(
                Collectors.groupingBy(
                    folder -> PlanPaths.ancestors(folder).size(),
                    TreeMap::new,
                    Collectors.toList()));
    for (List<String> level : byDepth.descendingMap().values()) {
      remove(level);
    }
  }

  private void remove(Collection<String> planPaths) throws IOException {
    output.parallel.forEach(
        planPaths,
        planPath -> {
          if (!leadsThroughLink(planPath)) {
            output.remove(planPath);
          }
        });
  }

  /**
   * Never follow a link out of the output. A folder may have become one after the plan was made.
   */
  private boolean leadsThroughLink(String planPath) {
    return PlanPaths.ancestors(planPath).stream()
        .filter(folder -> !PlanPaths.isOutside(folder) || isInALocation(folder))
        .anyMatch(folder -> ExactFiles.isLink(output.path(folder)));
  }

  private boolean isInALocation(String folder) {
    return plan.locations().stream().anyMatch(location -> PlanPaths.isWithin(folder, location));
  }

  private void removeStaging(String staging) throws IOException {
    Path folder = output.path(staging);
    if (ExactFiles.isLink(folder)) {
      output.remove(staging);
    } else {
      output.fs.delete(folder, true);
    }
  }

  private JournalException lost(List<String> missing) {
    return new JournalException(
        JournalException.Reason.OBSTRUCTED,
        ("A decided commit to %s cannot be finished: %d of its files, such as %s, are neither staged nor in place."
                + " It has removed no old rows for them. Restore the files, or give the commit up: remove %s,"
                + " and the new files that %s lists.")
            .formatted(
                output,
                missing.size(),
                output.show(missing.get(0)),
                output.show(round.intent()),
                round.decision()));
  }
}
