package dev.writepath.journal;

import dev.writepath.journal.JournalException.Reason;
import dev.writepath.journal.Plan.Marker;
import dev.writepath.journal.Plan.Move;
import dev.writepath.store.ExactFiles;
import dev.writepath.store.ExactFiles.Entry;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Makes one plan from what the store holds, and changes nothing. A plan cannot be taken back, so
 * whatever would keep it from being finished is refused here.
 */
final class Planner {
  /** Below this many, folders are checked by name, since listing their parent may be slow. */
  private static final int SIBLINGS_WORTH_A_LISTING = 16;

  private final OutputStore output;
  private final Set<String> oldFiles = new ConcurrentSkipListSet<>();
  private final Set<String> oldFolders = new ConcurrentSkipListSet<>();

  Planner(OutputStore output) {
    this.output = output;
  }

  Plan commit(Change change) throws IOException {
    List<Move> moves = new ArrayList<>();
    change
        .files()
        .forEach(
            (staged, destination) ->
                moves.add(new Move(output.planPath(staged), output.planPath(destination))));
    requireStaged(moves);
    // The check comes first: a copy of a committed batch is skipped, whatever its save mode.
    change.check().run();
    if (change.mustBeFirst()) {
      requireEmpty();
    }
    Set<String> replaced = new TreeSet<>();
    change.replaced().forEach(folder -> replaced.add(output.planPath(folder)));
    findOld(replaced);
    for (Path file : change.removed()) {
      String planPath = output.planPath(file);
      requireNoLinkAbove(planPath);
      oldFiles.add(planPath);
    }
    Set<String> folders = new TreeSet<>();
    moves.forEach(move -> folders.add(PlanPaths.parent(move.destination())));
    output.parallel.forEach(foldersToCheck(folders), this::requireNoFileInTheWay);

    requireWritable(folders);
    folders.addAll(replaced);
    Marker otherwise = replaced.contains(PlanPaths.OUTPUT) ? Marker.REMOVE : Marker.KEEP;
    return new Plan(
        Optional.of(output.planPath(change.staging().folder())),
        folders.stream().filter(PlanPaths::isOutside).toList(),
        moves,
        List.copyOf(oldFiles),
        List.copyOf(oldFolders),
        change.marksSuccess() ? Marker.WRITE : otherwise);
  }

  /** A plan that removes {@code leftovers}, with all that they hold at present. */
  Plan discard(List<Entry> leftovers, Round own) throws IOException {
    List<String> folders = new ArrayList<>();
    for (Entry leftover : leftovers) {
      String planPath = output.planPath(leftover.path());
      Matcher roundFile = HiddenNames.ROUND_FILE.matcher(planPath);
      // A decision must outlive its intent, so it is removed later, once the intent is gone.
      boolean isDecision = roundFile.matches() && roundFile.group(3).equals("decision");
      if (!isDecision && !planPath.equals(own.intent())) {
        (leftover.isFolder() ? folders : oldFiles).add(planPath);
      }
    }
    walk(folders, planPath -> false);
    return new Plan(
        Optional.empty(),
        List.of(),
        List.of(),
        List.copyOf(oldFiles),
        List.copyOf(oldFolders),
        Marker.KEEP);
  }

  private void requireStaged(List<Move> moves) throws IOException {
    List<String> missing = output.missing(moves.stream().map(Move::staged).toList());
    if (!missing.isEmpty()) {
      throw new JournalException(
          Reason.OBSTRUCTED,
          "%d of the files that the job's tasks wrote are gone, such as %s. Something else removed them: run the job again."
              .formatted(missing.size(), output.show(missing.get(0))));
    }
  }

  private void requireEmpty() throws IOException {
    if (!output.list(PlanPaths.OUTPUT).stream()
        .map(Entry::name)
        .allMatch(HiddenNames::isWorkInProgress)) {
      throw new JournalException(
          Reason.OUTPUT_EXISTS,
          "Another job wrote %s while this one ran. Append to it, overwrite it, or use another folder."
              .formatted(output));
    }
  }

  private void findOld(Set<String> replaced) throws IOException {
    List<String> folders = new ArrayList<>();
    for (String folder : replaced) {
      if (folder.equals(PlanPaths.OUTPUT)) {
        folders.add(folder);
      } else if (PlanPaths.isOutside(folder) || !replaced.contains(PlanPaths.OUTPUT)) {
        requireNoLinkAbove(folder);
        (ExactFiles.isLink(output.path(folder)) ? oldFiles : folders).add(folder);
      }
    }
    walk(
        folders,
        planPath ->
            planPath.equals(HiddenNames.SUCCESS)
                || BatchMarkers.isMarker(planPath)
                || HiddenNames.isWorkInProgress(PlanPaths.name(planPath)));
  }

  private void requireNoLinkAbove(String folder) throws JournalException {
    for (String above : PlanPaths.ancestors(folder)) {
      if (!PlanPaths.isOutside(above) && ExactFiles.isLink(output.path(above))) {
        throw new JournalException(
            Reason.OBSTRUCTED,
            "Replacing %s would delete files outside the output, since %s is a link. Give the partition a location of its own."
                .formatted(output.show(folder), output.show(above)));
      }
    }
  }

  /** Marks everything in and under {@code top} for removal, one level at a time. */
  private void walk(Collection<String> top, Predicate<String> isKept) throws IOException {
    for (Collection<String> level = top; !level.isEmpty(); ) {
      Queue<String> below = new ConcurrentLinkedQueue<>();
      output.parallel.forEach(
          level,
          folder -> {
            for (Entry entry : output.list(folder)) {
              String planPath = PlanPaths.child(folder, entry.name());
              if (!isKept.test(planPath)) {
                requireValidName(planPath);
                (entry.isFolder() ? below : oldFiles).add(planPath);
              }
            }
          });
      oldFolders.addAll(level);
      level = below;
    }
    oldFolders.remove(PlanPaths.OUTPUT);
  }

  /** Invalid UTF-8 is listed as U+FFFD, and the file could not be removed under that name. */
  private void requireValidName(String planPath) throws IOException {
    if (planPath.indexOf('\uFFFD') >= 0 && !output.exists(planPath)) {
      throw new JournalException(
          Reason.OBSTRUCTED,
          "The name of %s is not valid UTF-8. Rename or remove it."
              .formatted(output.show(planPath)));
    }
  }

  /**
   * The folders that must be checked one by one for a file in their way. For many siblings, one
   * listing of the parent rules out those whose name no file or link has.
   */
  private Set<String> foldersToCheck(Set<String> folders) throws IOException {
    Map<String, List<String>> byParent =
        folders.stream()
            .filter(folder -> !PlanPaths.isOutside(folder) && !folder.equals(PlanPaths.OUTPUT))
            .collect(Collectors.groupingBy(PlanPaths::parent, TreeMap::new, Collectors.toList()));
    byParent.values().removeIf(siblings -> siblings.size() < SIBLINGS_WORTH_A_LISTING);
    Set<String> toCheck = new ConcurrentSkipListSet<>(folders);
    output.parallel.forEach(
        byParent.entrySet(),
        group -> {
          // Some file systems ignore letter case.
          Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
          output.list(group.getKey()).stream()
              .filter(entry -> !entry.isFolder())
              .forEach(entry -> taken.add(entry.name()));
          group.getValue().stream()
              .filter(folder -> !taken.contains(PlanPaths.name(folder)))
              .forEach(toCheck::remove);
        });
    toCheck.addAll(byParent.keySet());
    return toCheck;
  }

  /** Every folder that gains or loses an entry. */
  private void requireWritable(Set<String> destinations) throws IOException {
    Set<String> folders = new TreeSet<>(destinations);
    Stream.concat(oldFiles.stream(), oldFolders.stream())
        .map(PlanPaths::parent)
        .forEach(folders::add);

    output.parallel.forEach(
        folders,
        folder -> {
          if (!ExactFiles.mayChange(output.fs, output.path(folder))) {
            throw new JournalException(
                Reason.OBSTRUCTED,
                "The job has to change the folder %s, and has no permission to write there. Grant it, and run the job again."
                    .formatted(output.show(folder)));
          }
        });
  }

  /** Fails if a file that the plan keeps has the name of this folder, or of one above it. */
  private void requireNoFileInTheWay(String folder) throws IOException {
    List<String> upwards = new ArrayList<>(List.of(folder));
    upwards.addAll(PlanPaths.ancestors(folder));
    if (folder.equals(PlanPaths.OUTPUT) || upwards.stream().anyMatch(oldFiles::contains)) {
      return;
    }
    for (String planPath : upwards) {
      Optional<FileStatus> found = Folders.status(output.fs, output.path(planPath));
      if (found.filter(FileStatus::isDirectory).isPresent()) {
        return;
      }
      if (found.isPresent() || ExactFiles.isLink(output.path(planPath))) {
        throw new JournalException(
            Reason.OBSTRUCTED,
            "The job needs %s for a folder, and a file has that name. Move it away."
                .formatted(output.show(planPath)));
      }
    }
  }
}
