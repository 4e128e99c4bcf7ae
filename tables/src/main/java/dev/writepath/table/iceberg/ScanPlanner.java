package dev.writepath.table.iceberg;

import dev.writepath.data.StructType;
import dev.writepath.data.TableSchema;
import dev.writepath.data.TableSchema.Column;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.format.FileSplit;
import dev.writepath.format.parquet.read.TableFile;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.StructLikeWrapper;

/** Turns a scan of an Iceberg table into Parquet splits that an executor reads without Iceberg. */
final class ScanPlanner {
  private final Identifier name;
  private final TableScan scan;
  private final TableSchema schema;
  private final Map<Integer, Column> topLevel = new HashMap<>();

  ScanPlanner(Identifier name, TableScan scan) {
    this.name = name;
    this.scan = scan;
    this.schema = IcebergTypes.forReading(name, scan.schema());
    schema.columns().forEach(column -> topLevel.put(column.id(), column));
  }

  StructType readSchema() {
    return schema.type();
  }

  /** The whole files, oldest first. */
  List<FileSplit> files() {
    Options options = sharedOptions();
    return tasks(scan).stream().map(task -> split(task, options)).toList();
  }

  /** The files of the current partitioning. */
  List<List<FileSplit>> filesByPartition() {
    Options options = sharedOptions();
    PartitionSpec spec = scan.table().spec();
    StructLikeWrapper key = StructLikeWrapper.forType(spec.partitionType());
    Map<StructLikeWrapper, List<FileSplit>> partitions = new LinkedHashMap<>();
    for (FileScanTask task : tasks(scan)) {
      FileSplit file = split(task, options);
      if (task.spec().specId() == spec.specId()) {
        partitions
            .computeIfAbsent(key.copyFor(task.file().partition()), first -> new ArrayList<>())
            .add(file);
      }
    }
    return List.copyOf(partitions.values());
  }

  private Options sharedOptions() {
    return withDefaults(TableFile.options(schema, mappedNames()), scan.schema());
  }

  /** One for each file, oldest first. */
  static List<FileScanTask> tasks(TableScan scan) {
    List<FileScanTask> tasks = new ArrayList<>();
    try (CloseableIterable<FileScanTask> planned = scan.planFiles()) {
      planned.forEach(tasks::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    tasks.sort(
        Comparator.comparing(
            FileScanTask::file,
            Comparator.comparing(
                    DataFile::dataSequenceNumber, Comparator.nullsLast(Comparator.naturalOrder()))
                .thenComparing(DataFile::location)));
    return tasks;
  }

  private FileSplit split(FileScanTask task, Options options) {
    DataFile file = task.file();
    if (!task.deletes().isEmpty()) {
      throw refusal(
          "it has delete files, such as %s, whose rows would come back. Compact it first, as Iceberg's rewrite_data_files does."
              .formatted(task.deletes().get(0).location()));
    }
    if (file.format() != FileFormat.PARQUET) {
      throw refusal(
          "%s is %s, and only a table's Parquet files can be read. Rewrite it as Parquet."
              .formatted(file.location(), file.format()));
    }
    long length = file.fileSizeInBytes();
    return new FileSplit(
        new Path(file.location()), length, 0, length, withPartition(options, task));
  }

  /** Files that were imported from Hive's layout lack their partition columns. */
  private Options withPartition(Options shared, FileScanTask task) {
    Options options = shared;
    List<PartitionField> fields = task.spec().fields();
    for (int i = 0; i < fields.size(); i++) {
      Column column = topLevel.get(fields.get(i).sourceId());
      if (column != null && fields.get(i).transform().isIdentity()) {
        Object value = task.partition().get(i, Object.class);
        options =
            TableFile.withPartition(
                options, column, IcebergValues.fromIceberg(value, column.type()));
      }
    }
    return options;
  }

  /** A column that was added with a default has that value in the files from before. */
  private Options withDefaults(Options shared, Schema columns) {
    Options options = shared;
    for (NestedField field : TypeUtil.indexById(columns.asStruct()).values()) {
      if (field.initialDefault() != null) {
        Column column = topLevel.get(field.fieldId());
        if (column == null) {
          throw refusal(
              "its nested column %s has a default value, and only a top-level one's can be filled in."
                  .formatted(columns.findColumnName(field.fieldId())));
        }
        options =
            TableFile.withConstant(
                options, column, IcebergValues.fromIceberg(field.initialDefault(), column.type()));
      }
    }
    return options;
  }

  private Map<Integer, Set<String>> mappedNames() {
    Map<Integer, Set<String>> names = new HashMap<>();
    String json = scan.table().properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    if (json != null) {
      NameMapping mapping = NameMappingParser.fromJson(json);
      for (int id : schema.ids()) {
        MappedField field = mapping.find(id);
        if (field != null) {
          names.put(id, field.names());
        }
      }
    }
    return names;
  }

  private WriteException refusal(String problem) {
    return Condition.UNSUPPORTED_FEATURE.error("Cannot read the table %s: %s", name, problem);
  }
}
