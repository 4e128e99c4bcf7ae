package dev.writepath.table.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.PartitionSet;

/**
 * Decides whether a transaction's work on a table still holds after others have committed to it:
 * whether it would have come out the same had it begun after them.
 */
final class Conflicts {
  private Conflicts() {}

  /**
   * What stops {@code changes} that were made on {@code seen} from being made on {@code latest}, as
   * the end of a sentence about the table.
   */
  static Optional<String> between(
      Table seen, Table latest, boolean read, List<SnapshotChange> changes) {
    if (!seen.schema().sameSchema(latest.schema())) {
      return Optional.of("another commit gave it different columns");
    }
    if (!seen.spec().equals(latest.spec())) {
      return Optional.of("another commit gave it different partitioning");
    }
    if (snapshotId(seen).equals(snapshotId(latest))) {
      return Optional.empty();
    }
    if (read) {
      return Optional.of(
          "this transaction read it, and %s changed it since".formatted(culprit(latest)));
    }
    if (changes.stream().anyMatch(change -> change.kind() == SnapshotChange.Kind.OVERWRITE)) {
      return Optional.of(
          "this transaction overwrites it, and %s changed it meanwhile".formatted(culprit(latest)));
    }
    if (!keepsRewrittenFiles(latest, changes)) {
      return Optional.of(
          "this transaction compacts it, and %s changed those files meanwhile"
              .formatted(culprit(latest)));
    }
    return changedPartition(seen, latest, changes)
        .map(
            partition ->
                "this transaction replaces %s, and another commit changed that meanwhile"
                    .formatted(partition));
  }

  static OptionalLong snapshotId(Table table) {
    Snapshot snapshot = table.currentSnapshot();
    return snapshot == null ? OptionalLong.empty() : OptionalLong.of(snapshot.snapshotId());
  }

  private static boolean keepsRewrittenFiles(Table latest, List<SnapshotChange> changes) {
    Set<String> needed = new HashSet<>();
    changes.forEach(change -> change.removed().forEach(file -> needed.add(file.location())));
    if (!needed.isEmpty()) {
      ScanPlanner.tasks(latest.newScan().planWith(SnapshotChange.CALLER)).stream()
          .filter(task -> task.deletes().isEmpty())
          .forEach(task -> needed.remove(task.file().location()));
    }
    return needed.isEmpty();
  }

  private static String culprit(Table latest) {
    Snapshot snapshot = latest.currentSnapshot();
    return snapshot == null
        ? "another commit"
        : "another commit (%s, snapshot %d)".formatted(snapshot.operation(), snapshot.snapshotId());
  }

  /** Compares files, not history, so the answer survives a rollback and expired snapshots. */
  private static Optional<String> changedPartition(
      Table seen, Table latest, List<SnapshotChange> changes) {
    PartitionSet replaced = PartitionSet.create(latest.specs());
    for (SnapshotChange change : changes) {
      if (change.kind() == SnapshotChange.Kind.REPLACE_PARTITIONS) {
        change.files().forEach(file -> replaced.add(file.specId(), file.partition()));
      }
    }
    if (replaced.isEmpty()) {
      return Optional.empty();
    }
    Map<String, Set<String>> before = filesByPartition(seen, replaced);
    Map<String, Set<String>> after = filesByPartition(latest, replaced);
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .filter(partition -> !Objects.equals(before.get(partition), after.get(partition)))
        .findFirst();
  }

  private static Map<String, Set<String>> filesByPartition(Table table, PartitionSet partitions) {
    boolean whole = table.spec().isUnpartitioned();
    Map<String, Set<String>> files = new TreeMap<>();
    try (CloseableIterable<FileScanTask> tasks =
        table.newScan().planWith(SnapshotChange.CALLER).planFiles()) {
      for (FileScanTask task : tasks) {
        DataFile file = task.file();
        if (whole || partitions.contains(file.specId(), file.partition())) {
          String name =
              whole
                  ? "all its rows"
                  : "its partition " + task.spec().partitionToPath(file.partition());
          Set<String> locations = files.computeIfAbsent(name, unused -> new TreeSet<>());
          locations.add(file.location());
          task.deletes().forEach(deletes -> locations.add(deletes.location()));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }
}
