package dev.writepath.table.iceberg;

import com.google.common.util.concurrent.MoreExecutors;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;

/** One write to a table, kept so that it can be made again on top of someone else's commit. */
record SnapshotChange(
    Kind kind, List<DataFile> files, List<DataFile> removed, Map<String, String> summary) {
  /**
   * Runs Iceberg's work on the caller's thread. The threads of its shared pool would show each
   * store call to the observer of whichever job happened to start them.
   */
  static final ExecutorService CALLER = MoreExecutors.newDirectExecutorService();

  enum Kind {
    APPEND,
    OVERWRITE,
    REPLACE_PARTITIONS,
    /** Puts the rows of the removed files in other files. */
    REWRITE
  }

  /** Adds one snapshot to {@code table}. */
  void applyTo(Table table) {
    SnapshotUpdate<?> update =
        switch (kind) {
          case APPEND -> append(table);
          case REWRITE -> rewrite(table);
          case OVERWRITE -> overwrite(table);
          case REPLACE_PARTITIONS -> replacePartitions(table);
        };
    summary.forEach(update::set);
    update.scanManifestsWith(CALLER);
    update.writeManifestsWith(CALLER, 1);
    update.commit();
  }

  private AppendFiles append(Table table) {
    AppendFiles update = table.newAppend();
    files.forEach(update::appendFile);
    return update;
  }

  /** {@link Conflicts} has looked at the commits so far, whose history may have expired. */
  private RewriteFiles rewrite(Table table) {
    RewriteFiles update =
        table.newRewrite().validateFromSnapshot(table.currentSnapshot().snapshotId());
    removed.forEach(update::deleteFile);
    files.forEach(update::addFile);
    return update;
  }

  private OverwriteFiles overwrite(Table table) {
    OverwriteFiles update = table.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
    files.forEach(update::addFile);
    return update;
  }

  private ReplacePartitions replacePartitions(Table table) {
    ReplacePartitions update = table.newReplacePartitions();
    files.forEach(update::addFile);
    return update;
  }
}
