package dev.writepath.table.iceberg;

import dev.writepath.data.StructType;
import dev.writepath.driver.catalog.BatchKeys;
import dev.writepath.driver.catalog.BatchWrite;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Scan;
import dev.writepath.driver.catalog.Table;
import dev.writepath.format.FileSplit;
import dev.writepath.job.Condition;
import dev.writepath.table.iceberg.StagedTable.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.util.SnapshotUtil;

/** An Iceberg table as one catalog sees it. */
final class IcebergTable implements Table {
  private final StagedTable staged;

  IcebergTable(StagedTable staged) {
    this.staged = staged;
  }

  @Override
  public Identifier identifier() {
    return staged.identifier();
  }

  StagedTable staged() {
    return staged;
  }

  @Override
  public StructType schema() {
    return IcebergTypes.forReading(identifier(), staged.current().schema()).type();
  }

  @Override
  public void evolveSchema(StructType columns) {
    staged.alter(SchemaChanges.evolve(IcebergTypes.toIceberg(columns)));
  }

  @Override
  public void replaceSchema(StructType columns, List<String> partitionBy) {
    Schema schema = IcebergTypes.toIceberg(columns);
    staged.alter(
        SchemaChanges.replace(schema, IcebergPartitions.spec(identifier(), schema, partitionBy)));
  }

  @Override
  public List<Table.Snapshot> history() {
    List<Table.Snapshot> history = new ArrayList<>();
    for (org.apache.iceberg.Snapshot one : SnapshotUtil.currentAncestors(staged.current())) {
      // Version 1 of the format makes the operation and the summary optional.
      history.add(
          new Table.Snapshot(
              one.snapshotId(),
              Instant.ofEpochMilli(one.timestampMillis()),
              Objects.requireNonNullElse(one.operation(), "unknown"),
              Objects.requireNonNullElse(one.summary(), Map.of())));
    }
    Collections.reverse(history);
    return history;
  }

  @Override
  public void setProperty(String key, String value) {
    staged.setProperty(key, value);
  }

  @Override
  public boolean hasBatch(String batchId) {
    return staged.base().properties().containsKey(BatchKeys.ofBatch(batchId));
  }

  @Override
  public void recordBatch(String batchId) {
    staged.recordBatch(batchId);
  }

  @Override
  public void requireUnchanged() {
    staged.recordRead();
  }

  @Override
  public Optional<String> property(String key) {
    return Optional.ofNullable(staged.current().properties().get(key));
  }

  @Override
  public boolean hasExpiredSnapshots() {
    org.apache.iceberg.Snapshot oldest = SnapshotUtil.oldestAncestor(staged.current());
    return oldest != null && oldest.parentId() != null;
  }

  @Override
  public Scan newScan() {
    staged.recordRead();
    return plan(staged.newScan(), staged.version());
  }

  @Override
  public Scan newScan(long snapshotId) {
    if (staged.current().snapshot(snapshotId) == null) {
      throw Condition.INVALID_ARGUMENT.error(
          "The table %s has no snapshot %d. Choose one from its history.",
          identifier(), snapshotId);
    }
    TableScan scan = staged.newScan().useSnapshot(snapshotId);
    Version latest = staged.version();
    int schemaId = SnapshotUtil.schemaFor(scan.table(), snapshotId).schemaId();
    return plan(
        scan,
        new Version(
            latest.catalog(), identifier(), latest.uuid(), schemaId, OptionalLong.of(snapshotId)));
  }

  @Override
  public BatchWrite newBatchWrite(BatchWrite.Operation operation) {
    return new IcebergBatchWrite(identifier(), staged, operation);
  }

  @Override
  public List<List<FileSplit>> filesByPartition() {
    return TableFiles.explained(
        "read", identifier(), new ScanPlanner(identifier(), staged.newScan())::filesByPartition);
  }

  @Override
  public void widenSchema(StructType columns) {
    StructType held = schema();
    Schema wanted = IcebergTypes.toIceberg(columns);
    for (int i = 0; i < held.size(); i++) {
      if (!held.field(i).equals(columns.field(i))) {
        staged.alter(SchemaChanges.retype(i, wanted.columns().get(i).type()));
      }
    }
  }

  private Scan plan(TableScan scan, Version version) {
    ScanPlanner planner = new ScanPlanner(identifier(), scan);
    return new IcebergScan(
        version,
        planner.readSchema(),
        new Path(scan.table().location()),
        TableFiles.explained("read", identifier(), planner::files));
  }
}
