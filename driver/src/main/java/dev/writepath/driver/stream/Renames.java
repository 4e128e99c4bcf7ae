package dev.writepath.driver.stream;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Finds committed files again under other names, within one look at the input. */
final class Renames {
  /** For input in which a file may have the same bytes as one that was committed and removed. */
  static final Setting<Boolean> READ_COPIES = Setting.flag("writepath.stream.readCopies", false);

  private final FileContents contents;
  private final Map<String, List<SourceFile>> byId;
  private final Map<Long, Map<String, SourceFile>> bySize = new HashMap<>();

  /**
   * @param missing the committed files whose bytes are no longer under their names
   */
  Renames(List<SourceFile> missing, FileContents contents) {
    this.contents = contents;
    this.byId =
        missing.stream()
            .filter(file -> !file.id().isEmpty())
            .collect(Collectors.groupingBy(SourceFile::id));
    for (SourceFile file : missing) {
      String mark =
          file.checksum().isEmpty() ? Long.toString(file.modificationTime()) : file.checksum();
      bySize.computeIfAbsent(file.size(), size -> new HashMap<>()).put(mark, file);
    }
  }

  /**
   * The committed file that {@code file} is, perhaps with more rows. An id alone proves nothing,
   * since a disk gives that of a deleted file to the next.
   */
  Optional<SourceFile> originOf(ListedFile file) throws IOException {
    for (SourceFile old : byId.getOrDefault(file.version().id(), List.of())) {
      boolean isUntouched =
          file.length() == old.size()
              && file.status().getModificationTime() == old.modificationTime();
      if ((isUntouched || file.length() > old.size())
          && contents.checksum(file, old.size()).equals(old.checksum())) {
        return Optional.of(old);
      }
    }
    return Optional.empty();
  }

  /** A missing file that has, or may have had, the same bytes as {@code file}. */
  Optional<SourceFile> twinOf(ListedFile file) throws IOException {
    Map<String, SourceFile> sameSize = bySize.get(file.length());
    if (sameSize == null) {
      return Optional.empty();
    }
    return Optional.ofNullable(sameSize.get(contents.checksum(file, file.length())))
        .or(
            () ->
                Optional.ofNullable(
                    sameSize.get(Long.toString(file.status().getModificationTime()))));
  }

  /** Whether {@code file} may be its twin, moved. An object store renames by copying. */
  static boolean mayBeMoved(SourceFile twin, ListedFile file) {
    return twin.id().isEmpty()
        || twin.id().equals(file.version().id())
        || twin.modificationTime() == file.status().getModificationTime();
  }

  static WriteException inDoubt(SourceFile twin, ListedFile file) {
    return Condition.COMMITTED_INPUT_CHANGED.error(
        "%s looks the same as %s did when the stream committed it, and may be that file under a new"
            + " name. If it is, move it out of the input. If its rows are new, go on with --conf %s=true.",
        Locations.show(file.path()), Locations.show(new Path(twin.path())), READ_COPIES.key());
  }
}
