package dev.writepath.executor.writer;

import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.TableSchema;
import dev.writepath.format.FormatContext;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.format.parquet.ParquetFileFormat;
import dev.writepath.format.registry.Formats;
import dev.writepath.layout.Buckets;
import dev.writepath.layout.PartitionLevel;
import dev.writepath.layout.PartitionTransform;
import dev.writepath.layout.WriterSettings;
import dev.writepath.proto.BucketSpec;
import dev.writepath.proto.FileGroup;
import dev.writepath.proto.FileWriteSpec;
import dev.writepath.proto.PartitionColumn;
import dev.writepath.proto.TableSpec;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the data writers of one job share.
 *
 * @param output the job's output folder, for messages
 * @param schema the columns to write, partition columns included
 * @param dataColumns the positions in those rows of what the files hold
 * @param partitions outermost folder first
 * @param table the schema of the table that the rows go to, if they do
 * @param partitionLocations from a partition's folder to the location that it has instead
 * @param fileGroups in a compaction, what the values of the one partition column stand for
 */
public record WriteJobDescription(
    String output,
    OutputWriterFactory writerFactory,
    StructType schema,
    List<Integer> dataColumns,
    List<PartitionLevel> partitions,
    Map<String, String> partitionLocations,
    List<FileGroup> fileGroups,
    Optional<Buckets> buckets,
    WriterSettings settings,
    Optional<TableSchema> table) {
  /** What the driver asked for, made ready for rows of {@code inputSchema}. */
  public static WriteJobDescription of(
      FileWriteSpec write, StructType inputSchema, FormatContext context) {
    List<PartitionLevel> partitions =
        write.getPartitionColumnsList().stream().map(WriteJobDescription::decode).toList();
    List<Integer> partitionColumns =
        partitions.stream()
            .filter(level -> !level.isDerived())
            .map(level -> level.source().get(0))
            .toList();
    Optional<TableSchema> table =
        write.hasTable() ? Optional.of(decode(write.getTable())) : Optional.empty();
    StructType schema =
        table
            .map(TableSchema::type)
            .orElseGet(
                () ->
                    write.getSchema().isEmpty()
                        ? inputSchema
                        : StructType.parse(write.getSchema()));
    boolean filesHoldPartitions = table.isPresent() || write.getFilesHoldPartitions();
    List<Integer> dataColumns =
        IntStream.range(0, schema.size())
            .boxed()
            .filter(column -> filesHoldPartitions || !partitionColumns.contains(column))
            .toList();
    return new WriteJobDescription(
        write.getOutput(),
        table.isPresent()
            ? new ParquetFileFormat().prepareTableWrite(table.get(), context)
            : Formats.format(write.getFormat()).prepareWrite(schema.select(dataColumns), context),
        schema,
        dataColumns,
        partitions,
        write.getPartitionLocationsMap(),
        write.getFileGroupsList(),
        write.hasBuckets() ? Optional.of(decode(write.getBuckets())) : Optional.empty(),
        new WriterSettings(context.options(), context.settings()),
        table);
  }

  /** The rows that a writer is given: the {@link #schema}, derived values, and any bucket. */
  public StructType rowSchema() {
    return buckets.isPresent() ? withBucketColumn(withDerivedColumns()) : withDerivedColumns();
  }

  /** The {@link #schema}, and then a column for each of the {@link #derivedPartitions}. */
  public StructType withDerivedColumns() {
    List<Field> columns = new ArrayList<>(schema.fields());
    for (PartitionLevel level : derivedPartitions()) {
      columns.add(
          new Field(level.name(), level.transform().resultType(level.sourceIn(schema).type())));
    }
    return new StructType(columns);
  }

  public List<PartitionLevel> derivedPartitions() {
    return partitions.stream().filter(PartitionLevel::isDerived).toList();
  }

  /** Where a day begins. Iceberg has a table's begin in UTC, whoever writes it. */
  public ZoneId partitionZone() {
    return table.isPresent() ? ZoneOffset.UTC : settings.timeZone();
  }

  /** The positions of the partitions' values in the {@link #rowSchema}, outermost first. */
  public List<Integer> partitionColumns() {
    List<Integer> columns = new ArrayList<>();
    int derived = schema.size();
    for (PartitionLevel level : partitions) {
      columns.add(level.isDerived() ? derived++ : level.source().get(0));
    }
    return columns;
  }

  public List<String> partitionNames() {
    return partitions.stream().map(PartitionLevel::name).toList();
  }

  /** The columns that decide a row's file: the partition columns, and then its bucket. */
  public List<Integer> keyColumns() {
    return buckets.isEmpty()
        ? partitionColumns()
        : concat(partitionColumns(), List.of(bucketColumn()));
  }

  /** The columns by which a task sorts: those of the key, and then those of {@code sortBy}. */
  public List<Integer> requiredOrdering() {
    return concat(keyColumns(), sortColumns());
  }

  /** How many files a task may keep open for unsorted rows, or empty if it is to choose. */
  public OptionalInt maxConcurrentWriters() {
    return sortColumns().isEmpty() ? settings.maxConcurrentWriters() : OptionalInt.of(0);
  }

  /** The position of each row's bucket, in a job with buckets. */
  int bucketColumn() {
    return schema.size() + derivedPartitions().size();
  }

  private List<Integer> sortColumns() {
    return buckets.map(Buckets::sortColumns).orElse(List.of());
  }

  private static PartitionLevel decode(PartitionColumn column) {
    PartitionTransform transform =
        column.getTransform().isEmpty()
            ? PartitionTransform.IDENTITY
            : new PartitionTransform(
                PartitionTransform.Kind.valueOf(column.getTransform()), column.getArgument());
    return new PartitionLevel(
        column.getName(), transform, concat(List.of(column.getIndex()), column.getFieldsList()));
  }

  private static TableSchema decode(TableSpec spec) {
    return new TableSchema(
        StructType.parse(spec.getSchema()),
        spec.getFieldIdsList(),
        Set.copyOf(spec.getRequiredIdsList()));
  }

  private static Buckets decode(BucketSpec spec) {
    return new Buckets(spec.getCount(), spec.getColumnsList(), spec.getSortColumnsList());
  }

  private static StructType withBucketColumn(StructType schema) {
    return new StructType(concat(schema.fields(), List.of(new Field("bucket", ScalarType.INT))));
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
