package dev.writepath.driver.write;

import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.driver.destination.FolderFit.Fitted;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.layout.Buckets;
import dev.writepath.layout.PartitionLevel;
import dev.writepath.layout.WriterSettings;
import dev.writepath.proto.BucketSpec;
import dev.writepath.proto.FileWriteSpec;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How a request spreads rows over folders and files, checked as Spark checks it. */
public final class Layout {
  private final StructType schema;

  /** Outermost folder first. */
  private final List<PartitionLevel> partitions;

  /** The positions of the columns whose own values name folders. */
  private final Set<Integer> partitionColumns;

  private final Optional<BucketSpec> buckets;
  private final Map<String, String> partitionLocations;
  private final boolean filesHoldPartitions;
  private final ZoneId zone;

  private Layout(Fitted write, Settings settings) {
    WriteRequest request = write.request();
    schema = write.schema();
    filesHoldPartitions = write.filesHoldPartitions();
    Columns columns = new Columns(schema, settings.get(Settings.CASE_SENSITIVE));
    columns.requireDistinct(schema.names(), "The schema");
    partitions = Partitioning.ofFolder(request.partitionBy(), columns);
    partitionColumns =
        partitions.stream()
            .filter(level -> !level.isDerived())
            .map(level -> level.source().get(0))
            .collect(Collectors.toSet());
    if (!partitionColumns.isEmpty() && partitionColumns.size() == schema.size()) {
      throw Condition.ALL_PARTITION_COLUMNS_NOT_ALLOWED.error(
          "Every column is a partition column, which leaves none for the files. Take one out of"
              + " --partition-by.");
    }
    if (settings.get(Settings.LOSSLESS)) {
      partitions.forEach(level -> requireVisible(level.name()));
    }
    zone = new WriterSettings(request.options(), settings).timeZone();
    buckets = new Bucketing(columns, partitionColumns).resolve(request, settings);
    partitionLocations =
        new PartitionSpecs(columns, partitions, zone).byFolder(request.partitionLocations());
  }

  /**
   * The layout of a write. Touches no store.
   *
   * @throws WriteException if the request asks for one that cannot be written
   */
  public static Layout resolve(Fitted write, Settings settings) {
    return new Layout(write, settings);
  }

  /** The terms by which a request partitions a table, with names as {@code schema} has them. */
  public static List<String> tablePartitions(
      WriteRequest request, StructType schema, Settings settings) {
    Columns columns = new Columns(schema, settings.get(Settings.CASE_SENSITIVE));
    columns.requireDistinct(schema.names(), "The schema");
    return Partitioning.ofTable(request.partitionBy(), columns).stream()
        .map(level -> level.describe(schema))
        .toList();
  }

  /** The columns that the files hold. */
  public StructType dataSchema() {
    return schema.select(dataColumns());
  }

  /** The partition columns, outermost first. A derived one has one spelling, and so is text. */
  StructType partitionSchema() {
    return new StructType(
        partitions.stream()
            .map(
                level ->
                    level.isDerived()
                        ? new Field(level.name(), ScalarType.STRING)
                        : level.sourceIn(schema))
            .toList());
  }

  /** The zone of timestamps in the names of folders. */
  ZoneId zone() {
    return zone;
  }

  /** The buckets, with their columns counted in the {@link #dataSchema}. */
  Optional<Buckets> buckets() {
    List<Integer> data = dataColumns();
    return buckets.map(
        spec ->
            new Buckets(
                spec.getCount(),
                spec.getColumnsList().stream().map(data::indexOf).toList(),
                List.of()));
  }

  /** Tells the tasks of the columns, the partitions and the buckets. */
  public void describe(FileWriteSpec.Builder spec) {
    spec.setSchema(schema.ddl()).setFilesHoldPartitions(filesHoldPartitions);
    partitions.forEach(level -> spec.addPartitionColumns(Partitioning.encode(level)));
    buckets.ifPresent(spec::setBuckets);
  }

  /** From a partition's folder to the location that the user gave it instead, as it was typed. */
  Map<String, String> partitionLocations() {
    return partitionLocations;
  }

  private List<Integer> dataColumns() {
    return IntStream.range(0, schema.size())
        .filter(index -> filesHoldPartitions || !partitionColumns.contains(index))
        .boxed()
        .toList();
  }

  private static void requireVisible(String partitionColumn) {
    if (partitionColumn.startsWith(".")) {
      throw Condition.INVALID_ARGUMENT.error(
          "Cannot partition by %s: readers skip a folder whose name begins with a dot, and would see no rows. Rename the column, or choose another.",
          partitionColumn);
    }
  }
}
