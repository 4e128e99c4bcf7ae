package dev.writepath.table.iceberg;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ReachableFileUtil;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;

/**
 * The files that tables name, through any snapshot or any retained version of their metadata.
 *
 * <p>Files are compared by their last names alone. One file has many paths, through links, mounts,
 * hosts and spellings of a scheme, and a mistake here must keep a file rather than lose one.
 */
final class NamedFiles {
  private final Set<String> names = new HashSet<>();
  private final Set<String> manifestsRead = new HashSet<>();

  boolean contains(Path file) {
    return names.contains(file.getName());
  }

  void addAll(Table table) throws IOException {
    ReachableFileUtil.metadataFileLocations(table, false).forEach(this::add);
    ReachableFileUtil.statisticsFilesLocations(table).forEach(this::add);
    add(ReachableFileUtil.versionHintLocation(table));
    for (Snapshot snapshot : table.snapshots()) {
      String list = snapshot.manifestListLocation();
      if (list != null) {
        if (manifestsRead.contains(list)) {
          continue;
        }
        add(list);
      }
      for (ManifestFile manifest : snapshot.allManifests(table.io())) {
        if (manifestsRead.add(manifest.path())) {
          add(manifest.path());
          addEntries(manifest, table);
        }
      }
      Optional.ofNullable(list).ifPresent(manifestsRead::add);
    }
  }

  /** Whether {@code file} is metadata that a writer could yet make the table's next version. */
  boolean isPendingCommit(Path file, Table table) throws IOException {
    String current = ((HasTableOperations) table).operations().current().metadataFileLocation();
    return !contains(file)
        && metadataIn(file, table.io()).stream()
            .flatMap(next -> next.previousFiles().stream())
            .anyMatch(entry -> entry.file().equals(current));
  }

  /**
   * Adds what {@code file} names, if it is the metadata of a table other than {@code own}. A table
   * that was renamed, or is another catalog's, can lie in the same folder.
   */
  void addIfAnotherTables(Path file, Table own) throws IOException {
    Optional<TableMetadata> other =
        metadataIn(file, own.io()).filter(found -> !own.uuid().toString().equals(found.uuid()));
    if (other.isPresent()) {
      try {
        addAll(
            new BaseTable(new StaticTableOperations(other.get(), own.io(), null), file.getName()));
      } catch (NotFoundException expired) {
        // An old version may name files that are gone. The latest one names all that are live.
      }
    }
  }

  /** Reads first and parses then, so that a store's failure cannot pass for a damaged file. */
  private static Optional<TableMetadata> metadataIn(Path file, FileIO io) throws IOException {
    if (!file.getName().endsWith(".metadata.json")) {
      return Optional.empty();
    }
    byte[] bytes;
    try (InputStream in = io.newInputFile(file.toString()).newStream()) {
      bytes = in.readAllBytes();
    } catch (NotFoundException removedMeanwhile) {
      return Optional.empty();
    }
    try {
      return Optional.of(TableMetadataParser.read(new InMemoryInputFile(file.toString(), bytes)));
    } catch (UncheckedIOException cutShort) {
      return Optional.empty();
    }
  }

  private void addEntries(ManifestFile manifest, Table table) throws IOException {
    try (CloseableIterable<? extends ContentFile<?>> files =
        manifest.content() == ManifestContent.DATA
            ? ManifestFiles.read(manifest, table.io(), table.specs())
            : ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
      files.forEach(file -> add(file.location()));
    }
  }

  private void add(String location) {
    names.add(location.substring(location.lastIndexOf('/') + 1));
  }
}
