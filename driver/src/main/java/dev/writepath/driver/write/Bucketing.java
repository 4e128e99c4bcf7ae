package dev.writepath.driver.write;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.MapType;
import dev.writepath.data.StructType;
import dev.writepath.job.Condition;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.proto.BucketSpec;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks a request's buckets as Spark checks those of a table. */
final class Bucketing {
  private static final Setting<Integer> MAX_BUCKETS =
      Setting.integer("spark.sql.sources.bucketing.maxBuckets", 100_000, 1);

  private final Columns columns;
  private final Set<Integer> partitionColumns;

  Bucketing(Columns columns, Set<Integer> partitionColumns) {
    this.columns = columns;
    this.partitionColumns = partitionColumns;
  }

  /** The buckets that {@code request} asks for, if any. */
  Optional<BucketSpec> resolve(WriteRequest request, Settings settings) {
    if (request.buckets().isEmpty()) {
      if (!request.sortBy().isEmpty()) {
        throw Condition.SORT_BY_WITHOUT_BUCKETING.error(
            "--sort-by orders the rows within buckets, and there are none. Add --buckets and --bucket-by.");
      }
      return Optional.empty();
    }
    int count = request.buckets().getAsInt();
    int most = settings.get(MAX_BUCKETS);
    if (count < 1 || count > most) {
      throw Condition.INVALID_BUCKET_COUNT.error(
          "There cannot be %d buckets. Choose from 1 to %d, the limit that %s sets.",
          count, most, MAX_BUCKETS.key());
    }
    if (request.bucketBy().isEmpty()) {
      throw Condition.INVALID_ARGUMENT.error(
          "Buckets need a column to hash. Name one with --bucket-by.");
    }
    return Optional.of(
        BucketSpec.newBuilder()
            .setCount(count)
            .addAllColumns(positions(request.bucketBy(), "--bucket-by"))
            .addAllSortColumns(positions(request.sortBy(), "--sort-by"))
            .build());
  }

  private List<Integer> positions(List<String> names, String flag) {
    columns.requireDistinct(names, flag);
    return names.stream().map(name -> position(name, flag)).toList();
  }

  private int position(String name, String flag) {
    int index = columns.indexOf(name, flag, Condition.COLUMN_NOT_DEFINED_IN_TABLE);
    if (partitionColumns.contains(index)) {
      throw Condition.INVALID_ARGUMENT.error(
          "%s names the partition column '%s', which has one value in each folder. Take it out of %s.",
          flag, name, flag);
    }
    DataType type = columns.schema().field(index).type();
    if (holdsMap(type)) {
      throw Condition.INVALID_BUCKET_COLUMN_DATA_TYPE.error(
          "%s names '%s', of type %s, and a map has neither a hash nor an order. Choose another column.",
          flag, name, type.sql());
    }
    return index;
  }

  private static boolean holdsMap(DataType type) {
    if (type instanceof StructType struct) {
      return struct.fields().stream().anyMatch(field -> holdsMap(field.type()));
    }
    return type instanceof ArrayType array ? holdsMap(array.element()) : type instanceof MapType;
  }
}
