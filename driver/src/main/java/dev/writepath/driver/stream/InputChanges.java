package dev.writepath.driver.stream;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/** Compares one look at the input with what the checkpoint has committed. */
final class InputChanges {
  private final OffsetLog offsets;
  private final FileContents contents;
  private final Readiness readiness;
  private final boolean readsCopies;
  private final Consumer<String> warn;

  /** What the checkpoint has to learn about files that were renamed or touched. */
  private final Map<String, SourceFile> corrections = new LinkedHashMap<>();

  private final List<UnreadRows> unread = new ArrayList<>();

  InputChanges(
      OffsetLog offsets,
      FileContents contents,
      Readiness readiness,
      boolean readsCopies,
      Consumer<String> warn) {
    this.offsets = offsets;
    this.contents = contents;
    this.readiness = readiness;
    this.readsCopies = readsCopies;
    this.warn = warn;
  }

  /**
   * The rows that are new and ready to be read.
   *
   * @param files those to examine
   * @param present the paths of all files with bytes
   * @param empty the paths of the others
   * @throws WriteException if some rows may or may not have been committed
   */
  List<UnreadRows> find(Collection<ListedFile> files, Set<String> present, Set<String> empty)
      throws IOException {
    Map<String, ListedFile> unknown = new LinkedHashMap<>();
    for (ListedFile file : files) {
      SourceFile taken = offsets.taken(file.path()).orElse(null);
      if (taken != null
          && (taken.stamp().equals(file.version().stamp()) || isGrowing(file, taken))) {
        continue;
      }
      if (taken != null && beginsWith(file, taken)) {
        continueAfter(taken, file);
      } else {
        unknown.put(file.key(), file);
      }
    }
    if (!unknown.isEmpty()) {
      List<SourceFile> missing =
          offsets.taken().stream()
              .filter(
                  old ->
                      !old.isRenamed()
                          && (!present.contains(old.path()) || unknown.containsKey(old.path())))
              .toList();
      Renames renames = new Renames(missing, contents);
      for (ListedFile file : withoutRenamed(unknown.values(), renames)) {
        admit(file, renames, path -> present.contains(path) || empty.contains(path));
      }
    }
    offsets.correct(corrections.values());
    return unread;
  }

  private boolean isGrowing(ListedFile file, SourceFile taken) {
    return !readiness.isQuiet(file)
        && file.version().id().equals(taken.id())
        && file.length() >= taken.size();
  }

  private boolean beginsWith(ListedFile file, SourceFile taken) throws IOException {
    if (!taken.checksum().isEmpty()) {
      return file.length() >= taken.size()
          && contents.checksum(file, taken.size()).equals(taken.checksum());
    }
    if (file.length() == taken.size()
        && file.status().getModificationTime() != taken.modificationTime()) {
      warn.accept(
          ("%s has a new modification time and its old length, and the checkpoint has no checksum of"
                  + " it. It is not read again. If its rows are new, give them a new file.")
              .formatted(Locations.show(file.path())));
    }
    return file.length() == taken.size();
  }

  /** For a file that begins with the bytes of {@code taken}. */
  private void continueAfter(SourceFile taken, ListedFile file) throws IOException {
    if (file.length() == taken.size()) {
      corrections.put(file.key(), SourceFile.of(file, contents.checksum(file, file.length())));
    } else if (readiness.isReady(file)) {
      if (!contents.isBetweenRows(file, taken.size())) {
        throw cannotContinue(
            file,
            taken.size(),
            "which do not end in a line break, so its last committed row may be cut");
      }
      unread.add(new UnreadRows(file, taken.size()));
    }
  }

  /** Follows the renames. A log's rotation renames several files, each onto the next one's name. */
  private List<ListedFile> withoutRenamed(Collection<ListedFile> files, Renames renames)
      throws IOException {
    List<ListedFile> others = new ArrayList<>();
    for (ListedFile file : files) {
      SourceFile origin = renames.originOf(file).orElse(null);
      if (origin == null) {
        others.add(file);
        continue;
      }
      warn.accept(
          "%s was committed as %s. Those rows are not read again."
              .formatted(Locations.show(file.path()), Locations.show(new Path(origin.path()))));
      corrections.putIfAbsent(origin.path(), origin.renamed());
      corrections.put(file.key(), origin.at(file.key()));
      continueAfter(origin, file);
    }
    return others;
  }

  /** For a file that is none of the committed ones, whether or not it has the name of one. */
  private void admit(ListedFile file, Renames renames, Predicate<String> isInUse)
      throws IOException {
    if (!readiness.isReady(file)) {
      return;
    }
    SourceFile namesake =
        Optional.ofNullable(corrections.get(file.key()))
            .or(() -> offsets.taken(file.path()))
            .orElse(null);
    if (namesake != null && !namesake.isRenamed()) {
      if (file.length() < namesake.size() && !readiness.hasStalled(file)) {
        return;
      }
      throw Condition.COMMITTED_INPUT_CHANGED.error(
          "%s has changed since the stream committed its %d bytes. If all its rows are new, rename"
              + " it. Otherwise move it out of the input, and give the rows that the output lacks"
              + " a new file.",
          Locations.show(file.path()), namesake.size());
    }
    SourceFile twin = readsCopies ? null : renames.twinOf(file).orElse(null);
    if (twin != null && !corrections.containsKey(twin.path())) {
      // A log's rotation may also copy a file, and then empty it.
      if (Renames.mayBeMoved(twin, file) || isInUse.test(twin.path())) {
        throw Renames.inDoubt(twin, file);
      }
      warn.accept(
          "%s is a new file with the same bytes as %s, which is committed. Its rows are written too."
              .formatted(Locations.show(file.path()), Locations.show(new Path(twin.path()))));
    }
    unread.add(new UnreadRows(file, 0));
  }

  static WriteException cannotContinue(ListedFile file, long committed, String reason) {
    return Condition.COMMITTED_INPUT_CHANGED.error(
        "%s has grown since the stream committed its first %d bytes, %s. Move it out of the input,"
            + " and give the rows that the output lacks a new file.",
        Locations.show(file.path()), committed, reason);
  }
}
