package dev.writepath.driver.write;

import dev.writepath.data.DataType;
import dev.writepath.data.StructType;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.proto.FileWriteSpec;
import dev.writepath.proto.PartitionColumn;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Which columns become folders and which stay in the files, checked as Spark checks it. */
public final class Layout {
  private final StructType schema;
  private final boolean caseSensitive;
  private final Map<Integer, String> partitionColumns = new LinkedHashMap<>();

  private Layout(StructType schema, boolean caseSensitive) {
    this.schema = schema;
    this.caseSensitive = caseSensitive;
  }

  public static Layout resolve(WriteRequest request, StructType schema, Settings settings) {
    Layout layout = new Layout(schema, settings.get(Settings.CASE_SENSITIVE));
    layout.requireDistinct(schema.names(), "The schema");
    layout.requireDistinct(request.partitionBy(), "--partition-by");
    request.partitionBy().forEach(layout::addPartitionColumn);
    if (!request.partitionBy().isEmpty() && layout.dataSchema().size() == 0) {
      throw new WriteException(
          Condition.ALL_PARTITION_COLUMNS_NOT_ALLOWED,
          "Every column is a partition column, which leaves none for the files. Take one out of"
              + " --partition-by.");
    }
    return layout;
  }

  /** The columns that the files hold. */
  public StructType dataSchema() {
    return schema.select(
        IntStream.range(0, schema.size())
            .filter(index -> !partitionColumns.containsKey(index))
            .boxed()
            .toList());
  }

  public void describe(FileWriteSpec.Builder spec) {
    partitionColumns.forEach(
        (index, name) ->
            spec.addPartitionColumns(PartitionColumn.newBuilder().setIndex(index).setName(name)));
  }

  private void addPartitionColumn(String name) {
    int index = indexOf(name, "--partition-by");
    DataType type = schema.field(index).type();
    if (type.isNested()) {
      throw new WriteException(
          Condition.INVALID_PARTITION_COLUMN_DATA_TYPE,
          "Cannot partition by %s: a folder name cannot hold its type, %s. Choose another column."
              .formatted(name, type.sql()));
    }
    partitionColumns.put(index, name);
  }

  private int indexOf(String name, String flag) {
    return schema
        .indexOf(name, caseSensitive)
        .orElseThrow(
            () ->
                new WriteException(
                    Condition.UNRESOLVED_COLUMN,
                    "%s names '%s', which is not a column. Choose from: %s."
                        .formatted(flag, name, String.join(", ", schema.names()))));
  }

  private void requireDistinct(List<String> names, String where) {
    Set<String> seen =
        caseSensitive ? new HashSet<>() : new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : names) {
      if (!seen.add(name)) {
        throw new WriteException(
            Condition.COLUMN_ALREADY_EXISTS,
            "%s has the column '%s' twice. Rename or remove one.".formatted(where, name));
      }
    }
  }
}
