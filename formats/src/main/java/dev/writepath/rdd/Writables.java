package dev.writepath.rdd;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.job.Condition;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Rows as the pairs that an {@code OutputFormat} takes: the first two columns, or a value alone.
 */
public final class Writables {
  private Writables() {}

  public static Class<? extends Writable> keyClass(StructType schema) {
    return schema.size() == 1 ? NullWritable.class : classOf(schema.field(0));
  }

  public static Class<? extends Writable> valueClass(StructType schema) {
    return classOf(schema.field(valueColumn(schema)));
  }

  public static @Nullable Writable key(ColumnBatch batch, int row) {
    return batch.schema().size() == 1 ? NullWritable.get() : of(batch.column(0), row);
  }

  public static @Nullable Writable value(ColumnBatch batch, int row) {
    return of(batch.column(valueColumn(batch.schema())), row);
  }

  private static int valueColumn(StructType schema) {
    return Math.min(1, schema.size() - 1);
  }

  private static Class<? extends Writable> classOf(Field column) {
    return switch (column.type().kind()) {
      case INT -> IntWritable.class;
      case LONG -> LongWritable.class;
      case BINARY -> BytesWritable.class;
      case ARRAY, MAP, STRUCT ->
          throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
              "A key or value cannot hold the column %s, of type %s. Use --api sql.",
              column.name(), column.type().sql());
      default -> Text.class;
    };
  }

  /** A new object each time, since an output format may keep what it is given. */
  private static @Nullable Writable of(ColumnVector column, int row) {
    Object value = Values.get(column, row);
    if (value == null) {
      return null;
    }
    return switch (column.type().kind()) {
      case INT -> new IntWritable((Integer) value);
      case LONG -> new LongWritable((Long) value);
      case BINARY -> new BytesWritable((byte[]) value);
      default -> new Text(value.toString());
    };
  }
}
