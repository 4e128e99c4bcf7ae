package dev.writepath.table.iceberg;

import dev.writepath.driver.catalog.BatchKeys;
import dev.writepath.driver.catalog.Expiry;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Transaction;
import dev.writepath.driver.catalog.TransactionInfo;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.store.ExactFiles;
import dev.writepath.store.Parallel;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Expires a table's snapshots in a transaction. Iceberg chooses the snapshots and the files, and
 * the files go only once that transaction is known to have committed.
 */
final class SnapshotExpiry {
  private final IcebergCatalog catalog;
  private final Warehouse warehouse;
  private final Identifier name;

  /** Whatever was made before this is old enough. */
  private final Instant cutoff;

  // What the latest try staged. A commit that loses a race stages again, on the winner's state.
  private final List<Long> snapshots = new ArrayList<>();
  private final Set<String> files = new ConcurrentSkipListSet<>();

  SnapshotExpiry(IcebergCatalog catalog, Identifier name, Duration olderThan) {
    this.catalog = catalog;
    this.warehouse = catalog.warehouse();
    this.name = name;
    this.cutoff = Instant.now().minus(olderThan).plusMillis(1);
  }

  Expiry run(boolean dryRun) throws IOException {
    try (Transaction transaction = catalog.beginTransaction(TransactionInfo.random())) {
      StagedTable table = ((IcebergTable) transaction.catalog().requireTable(name)).staged();
      warehouse.requireOwnFiles(name, table.current());
      table.alter(this::stage);
      if (!dryRun && !snapshots.isEmpty()) {
        transaction.commit();
        removeFiles();
      }
    }
    int logEntries = warehouse.pointers().prune(cutoff, dryRun);
    return new Expiry(List.copyOf(snapshots), List.copyOf(files), logEntries);
  }

  private void stage(Table table) {
    snapshots.clear();
    files.clear();

    keepStreamProgress(table);
    ExpireSnapshots expiry = table.expireSnapshots().expireOlderThan(cutoff.toEpochMilli());
    expiry.apply().forEach(snapshot -> snapshots.add(snapshot.snapshotId()));
    // Given ids, Iceberg compares the files that are reachable before and after. By age alone, it
    // would keep an overwritten file until the overwrite's own snapshot expires.
    snapshots.forEach(expiry::expireSnapshotId);
    expiry
        .planWith(SnapshotChange.CALLER)
        .executeDeleteWith(SnapshotChange.CALLER)
        .deleteWith(files::add)
        .commit();
  }

  /** A stream that has not set its property has its latest batch only in a snapshot's summary. */
  private static void keepStreamProgress(Table table) {
    Map<String, Long> latest = new TreeMap<>();
    for (Snapshot snapshot : SnapshotUtil.currentAncestors(table)) {
      Map<String, String> summary = Objects.requireNonNullElse(snapshot.summary(), Map.of());
      String stream = summary.get(BatchKeys.STREAM_ID);
      String batch = summary.get(BatchKeys.STREAM_BATCH);
      if (stream != null && batch != null) {
        latest.merge(BatchKeys.ofStream(stream), Long.parseLong(batch), Math::max);
      }
    }
    latest.forEach(
        (key, batch) -> {
          if (batch > PropertyUtil.propertyAsLong(table.properties(), key, -1)) {
            table.updateProperties().set(key, batch.toString()).commit();
          }
        });
  }

  private void removeFiles() throws IOException {
    Configuration conf = warehouse.conf();
    try {
      new Parallel(conf.getInt(Parallel.THREADS_KEY, Parallel.DEFAULT_THREADS))
          .forEach(
              files,
              location -> {
                Path file = new Path(location);
                FileSystem fs = file.getFileSystem(conf);
                ExactFiles.remove(fs, fs.makeQualified(file));
              });
    } catch (IOException e) {
      throw Condition.STORE_ERROR.error(
          e,
          "The snapshots of %s have expired, but some of their files remain: %s. Remove them with 'writepath recover %s --older-than 1d'.",
          name,
          Failures.describe(e),
          name.location());
    }
  }
}
