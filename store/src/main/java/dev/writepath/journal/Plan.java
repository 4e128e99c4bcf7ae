package dev.writepath.journal;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A decided commit, in {@link PlanPaths}. It cannot name anything outside the output and {@code
 * locations}: the constructor throws an {@link IllegalArgumentException}.
 *
 * @param staging the job's staging folder, if it has one
 * @param locations the folders outside the output where the job keeps partitions
 * @param oldFiles to remove once every new file is in place
 * @param oldFolders to remove after that, if they are empty
 */
record Plan(
    Optional<String> staging,
    List<String> locations,
    List<Move> moves,
    List<String> oldFiles,
    List<String> oldFolders,
    Marker marker)
    implements Decision {

  record Move(String staged, String destination) {}

  /** What becomes of {@code _SUCCESS}. */
  enum Marker {
    WRITE,
    KEEP,
    REMOVE
  }

  Plan {
    staging.ifPresent(
        name -> require(HiddenNames.isJournalStaging(name) && !name.contains("/"), name));
    for (String location : locations) {
      require(PlanPaths.isOutside(location) && PlanPaths.isPlain(location), location);
    }
    Set<String> declared = Set.copyOf(locations);
    for (Move move : moves) {
      String staged = move.staged();
      require(
          PlanPaths.isPlain(staged)
              && staging.filter(name -> staged.startsWith(name + "/")).isPresent(),
          staged);
      requireInReach(move.destination(), declared);
    }
    oldFiles.forEach(file -> requireInReach(file, declared));
    oldFolders.forEach(folder -> requireInReach(folder, declared));
  }

  List<String> stagedFiles() {
    return moves.stream().map(Move::staged).toList();
  }

  List<String> destinations() {
    return moves.stream().map(Move::destination).toList();
  }

  private static void requireInReach(String planPath, Set<String> locations) {
    boolean inReach =
        !PlanPaths.isOutside(planPath)
            || locations.contains(planPath)
            || PlanPaths.ancestors(planPath).stream().anyMatch(locations::contains);
    require(inReach && PlanPaths.isPlain(planPath), planPath);
  }

  private static void require(boolean condition, String planPath) {
    if (!condition) {
      throw new IllegalArgumentException(
          "the path '%s' is not the job's to change".formatted(planPath));
    }
  }
}
