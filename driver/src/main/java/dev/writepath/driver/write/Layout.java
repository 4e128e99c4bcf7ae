package dev.writepath.driver.write;

import dev.writepath.data.DataType;
import dev.writepath.data.StructType;
import dev.writepath.driver.destination.FolderFit.Fitted;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.layout.Buckets;
import dev.writepath.layout.WriterSettings;
import dev.writepath.proto.BucketSpec;
import dev.writepath.proto.FileWriteSpec;
import dev.writepath.proto.PartitionColumn;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** How a request spreads rows over folders and files, checked as Spark checks it. */
public final class Layout {
  private final StructType schema;

  /** From a column's position to its name as folders spell it, outermost folder first. */
  private final Map<Integer, String> partitionColumns;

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
    partitionColumns = partitionColumns(request.partitionBy(), columns);
    if (!partitionColumns.isEmpty() && partitionColumns.size() == schema.size()) {
      throw Condition.ALL_PARTITION_COLUMNS_NOT_ALLOWED.error(
          "Every column is a partition column, which leaves none for the files. Take one out of"
              + " --partition-by.");
    }
    if (settings.get(Settings.LOSSLESS)) {
      request.partitionBy().forEach(Layout::requireVisible);
    }
    zone = new WriterSettings(request.options(), settings).timeZone();
    buckets = new Bucketing(columns, partitionColumns.keySet()).resolve(request, settings);
    partitionLocations =
        new PartitionSpecs(columns, partitionColumns, zone).byFolder(request.partitionLocations());
  }

  /**
   * The layout of a write. Touches no store.
   *
   * @throws WriteException if the request asks for one that cannot be written
   */
  public static Layout resolve(Fitted write, Settings settings) {
    return new Layout(write, settings);
  }

  /** The columns of {@code schema} by which a request partitions a table, as it spells them. */
  public static List<String> tablePartitions(
      WriteRequest request, StructType schema, Settings settings) {
    Columns columns = new Columns(schema, settings.get(Settings.CASE_SENSITIVE));
    columns.requireDistinct(schema.names(), "The schema");
    return schema
        .select(List.copyOf(partitionColumns(request.partitionBy(), columns).keySet()))
        .names();
  }

  /** The columns that the files hold. */
  public StructType dataSchema() {
    return schema.select(dataColumns());
  }

  /** The partition columns, outermost first. */
  StructType partitionSchema() {
    return schema.select(List.copyOf(partitionColumns.keySet()));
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
    partitionColumns.forEach(
        (index, name) ->
            spec.addPartitionColumns(PartitionColumn.newBuilder().setIndex(index).setName(name)));
    buckets.ifPresent(spec::setBuckets);
  }

  /** From a partition's folder to the location that the user gave it instead, as it was typed. */
  Map<String, String> partitionLocations() {
    return partitionLocations;
  }

  private List<Integer> dataColumns() {
    return IntStream.range(0, schema.size())
        .filter(index -> filesHoldPartitions || !partitionColumns.containsKey(index))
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

  private static Map<Integer, String> partitionColumns(List<String> names, Columns columns) {
    columns.requireDistinct(names, "--partition-by");
    Map<Integer, String> found = new LinkedHashMap<>();
    for (String name : names) {
      int index = columns.indexOf(name, "--partition-by", Condition.UNRESOLVED_COLUMN);
      DataType type = columns.schema().field(index).type();
      if (type.isNested()) {
        throw Condition.INVALID_PARTITION_COLUMN_DATA_TYPE.error(
            "Cannot partition by %s: a folder name cannot hold its type, %s. Choose another column.",
            name, type.sql());
      }
      found.put(index, name);
    }

    return found;
  }
}
