package dev.writepath.driver.recovery;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.iceberg.IcebergCatalog;
import dev.writepath.driver.catalog.iceberg.IcebergTable;
import dev.writepath.driver.catalog.iceberg.OrphanRemoval;
import dev.writepath.driver.input.Tables;
import dev.writepath.driver.recovery.Leftover.Kind;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.store.ExactFiles;
import dev.writepath.store.ExactFiles.Entry;
import dev.writepath.store.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.util.PropertyUtil;

/** Finds the files that writes to a table left and never committed. A table needs no repair. */
public final class TableRecovery {
  private final Identifier name;
  private final Settings settings;
  private final Configuration conf;

  private TableRecovery(Identifier name, Settings settings, Configuration conf) {
    this.name = name;
    this.settings = settings;
    this.conf = conf;
  }

  /**
   * Looks for orphans in the table's {@code data} and {@code metadata} folders. It is safe to
   * interrupt and to repeat.
   *
   * @param olderThan removes orphans of that age. A running write's files are orphans too, and it
   *     fails if it loses one.
   * @param dryRun changes nothing
   * @throws WriteException if there is no such table, or its folder may hold others' live files
   */
  public static Recovery run(
      Identifier name,
      Settings settings,
      Configuration conf,
      Optional<Duration> olderThan,
      boolean dryRun)
      throws IOException {
    try {
      return new TableRecovery(name, settings, conf).run(olderThan, dryRun);
    } catch (UncheckedIOException | NotFoundException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private Recovery run(Optional<Duration> olderThan, boolean dryRun) throws IOException {
    Table table = load();
    Path folder = Locations.qualify(table.location(), conf);
    if (olderThan.isPresent()) {
      requireOwnFolder(table, folder);
    }
    FileSystem fs = folder.getFileSystem(conf);
    List<Leftover> removed = new ArrayList<>();
    List<Leftover> kept = new ArrayList<>();
    NamedFiles named = new NamedFiles();
    for (Leftover orphan : orphans(fs, folder, named)) {
      (olderThan.filter(orphan::isOlderThan).isPresent() ? removed : kept).add(orphan);
    }
    if (!dryRun && !removed.isEmpty()) {
      OrphanRemoval removal = new OrphanRemoval(table.location(), conf);
      try (Closeable unused = removal.announce(removed.stream().map(Leftover::path).toList())) {
        settleCommits(table, named);
        removed.removeIf(orphan -> named.contains(orphan.path()));
        removed.sort(Comparator.comparing(orphan -> removal.isNotice(orphan.path())));
        for (Leftover orphan : removed) {
          ExactFiles.remove(fs, orphan.path());
        }
      }
    }
    return new Recovery(List.of(), removed, kept);
  }

  /** Adds the files of every commit that may have missed the notice, unless it can land no more. */
  private void settleCommits(Table earlier, NamedFiles named) throws IOException {
    Path folder =
        Locations.qualify(
            earlier
                .properties()
                .getOrDefault(
                    TableProperties.WRITE_METADATA_LOCATION, earlier.location() + "/metadata"),
            conf);
    List<FileStatus> files = Folders.list(folder.getFileSystem(conf), folder);
    Table table = load();
    named.addAll(table);
    for (FileStatus file : files) {
      if (named.isPendingCommit(file.getPath(), table)) {
        try (IcebergCatalog catalog = IcebergCatalog.open(settings, conf)) {
          OrphanRemoval.fence(catalog, name);
        }
        named.addAll(load());
        return;
      }
    }
  }

  private List<Leftover> orphans(FileSystem fs, Path folder, NamedFiles named) throws IOException {
    // The files before the table, so that a write which commits meanwhile counts as committed.
    List<Leftover> files = new ArrayList<>();
    addFiles(fs, new Path(folder, "data"), Kind.ORPHAN_DATA_FILE, files);
    addFiles(fs, new Path(folder, "metadata"), Kind.ORPHAN_METADATA_FILE, files);
    Table table = load();
    named.addAll(table);
    files.removeIf(file -> named.contains(file.path()));
    for (Leftover file : files) {
      named.addIfAnotherTables(file.path(), table);
    }
    files.removeIf(file -> named.contains(file.path()));
    return files;
  }

  /** A link is left alone, since it may be a folder on the way to live files. */
  private static void addFiles(FileSystem fs, Path folder, Kind kind, List<Leftover> files)
      throws IOException {
    for (Entry entry : ExactFiles.list(fs, folder)) {
      if (entry.isFolder()) {
        addFiles(fs, entry.path(), kind, files);
      } else if (!entry.name().startsWith(".") && !ExactFiles.isLink(entry.path())) {
        Duration age =
            Duration.ofMillis(Math.max(0, System.currentTimeMillis() - entry.modified()));
        files.add(new Leftover(entry.path(), kind, age, 1));
      }
    }
  }

  private void requireOwnFolder(Table table, Path folder) throws IOException {
    Path warehouse = Locations.qualify(settings.get(IcebergCatalog.WAREHOUSE), conf);
    // The catalog of a copied warehouse points at the original, and lacks its later commits.
    if (!Locations.isWithin(folder, warehouse)
        && !Locations.isWithin(Locations.real(folder), Locations.real(warehouse))) {
      throw refusal(
          "they are in %s, outside the warehouse %s. Name the warehouse that holds them"
              .formatted(Locations.show(folder), Locations.show(warehouse)));
    }
    if (!PropertyUtil.propertyAsBoolean(table.properties(), TableProperties.GC_ENABLED, true)) {
      throw refusal("its gc.enabled=false says that others use them. Leave out --older-than");
    }
  }

  private WriteException refusal(String reason) {
    return new WriteException(
        Condition.INVALID_ARGUMENT,
        "Cannot remove files of the table %s: %s.".formatted(name, reason));
  }

  private Table load() {
    return Tables.read(name, settings, conf, table -> ((IcebergTable) table).staged().current());
  }
}
