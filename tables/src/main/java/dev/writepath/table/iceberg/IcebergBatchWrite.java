package dev.writepath.table.iceberg;

import dev.writepath.commit.table.WrittenFile;
import dev.writepath.data.TableSchema;
import dev.writepath.driver.catalog.BatchWrite;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.layout.PartitionLevel;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/** Stages a job's files in an Iceberg table, from their descriptions alone. */
final class IcebergBatchWrite implements BatchWrite {
  private final StagedTable staged;
  private final Operation operation;
  private final org.apache.iceberg.Table table;
  private final TableSchema schema;
  private final List<PartitionLevel> partitions;

  IcebergBatchWrite(Identifier name, StagedTable staged, Operation operation) {
    this.staged = staged;
    this.operation = operation;
    this.table = staged.current();
    this.schema = IcebergTypes.forWriting(name, table.schema());
    this.partitions = IcebergPartitions.levels(name, table.schema(), table.spec());
  }

  @Override
  public TableSchema schema() {
    return schema;
  }

  @Override
  public List<PartitionLevel> partitions() {
    return partitions;
  }

  @Override
  public OptionalLong targetFileSize() {
    String key = TableProperties.WRITE_TARGET_FILE_SIZE_BYTES;
    return table.properties().containsKey(key)
        ? OptionalLong.of(Settings.of(table.properties()).get(Setting.count(key, 1, 1)))
        : OptionalLong.empty();
  }

  @Override
  public Path dataFolder() {
    return new Path(
        table
            .properties()
            .getOrDefault(TableProperties.WRITE_DATA_LOCATION, table.location() + "/data"));
  }

  @Override
  public void commit(List<WrittenFile> written, Map<String, String> summary) {
    IcebergMetrics metrics = new IcebergMetrics(table);
    List<DataFile> files = written.stream().map(file -> describe(file, metrics)).toList();
    switch (operation) {
      case CREATE -> {
        staged.recordRead();
        staged.append(files, summary);
      }
      case APPEND -> staged.append(files, summary);
      case OVERWRITE -> staged.overwrite(files, summary);
      case REPLACE_PARTITIONS -> {
        if (partitions.isEmpty()) {
          staged.overwrite(files, summary);
        } else {
          staged.replacePartitions(files, summary);
        }
      }
    }
  }

  @Override
  public void rewrite(Set<Path> old, List<WrittenFile> written) {
    IcebergMetrics metrics = new IcebergMetrics(table);
    staged.rewrite(old, written.stream().map(file -> describe(file, metrics)).toList());
  }

  private DataFile describe(WrittenFile file, IcebergMetrics metrics) {
    PartitionSpec spec = table.spec();
    DataFiles.Builder builder =
        DataFiles.builder(spec)
            .withPath(file.path())
            .withFormat(FileFormat.PARQUET)
            .withFileSizeInBytes(file.length())
            .withSplitOffsets(file.metrics().rowGroupStarts())
            .withMetrics(metrics.of(file.metrics()));
    return spec.isPartitioned()
        ? builder.withPartition(partitionOf(file, spec)).build()
        : builder.build();
  }

  /** A field that a version 1 table has dropped stays in its spec, and is always null. */
  private static PartitionData partitionOf(WrittenFile file, PartitionSpec spec) {
    PartitionData partition = new PartitionData(spec.partitionType());
    Iterator<@Nullable Object> values = file.partition().iterator();
    for (int i = 0; i < spec.fields().size(); i++) {
      if (!spec.fields().get(i).transform().isVoid()) {
        partition.set(i, IcebergValues.toIceberg(values.next()));
      }
    }
    return partition;
  }
}
