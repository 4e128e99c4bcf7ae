package dev.writepath.format.parquet.read;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.Field;
import dev.writepath.data.IntervalType;
import dev.writepath.data.MapType;
import dev.writepath.data.NullType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.parquet.read.StoredColumn.Member;
import dev.writepath.format.parquet.read.StoredColumn.Repeated;
import dev.writepath.format.parquet.read.StoredColumn.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Gives each stored column the Spark type of its values.
 *
 * @param intervals the columns that Spark's schema in the footer calls intervals
 * @param durations the columns that Arrow's calls durations, with their units
 */
record ParquetToSparkSchemaConverter(
    ReadOptions options,
    Path file,
    Map<ColumnDescriptor, IntervalType> intervals,
    Map<ColumnDescriptor, TimeUnit> durations) {
  private static final DecimalType UNSIGNED_LONG = new DecimalType(20, 0);

  /**
   * The type of a column.
   *
   * @param wanted the type that it is to be read as, if one is known. The answer then has only the
   *     fields that are wanted, under their wanted names.
   */
  DataType convert(StoredColumn column, @Nullable DataType wanted) {
    if (column instanceof Struct struct) {
      return convert(struct, wanted instanceof StructType fields ? fields : null);
    }
    if (!(column instanceof Repeated repeated)) {
      return scalar(column.firstLeaf(), wanted);
    }
    if (repeated.isMap()) {
      MapType map = wanted instanceof MapType type ? type : null;
      return new MapType(
          convert(repeated.entryPart(0), map == null ? null : map.key()),
          convert(repeated.entryPart(1), map == null ? null : map.value()));
    }
    return new ArrayType(
        convert(repeated.element(), wanted instanceof ArrayType array ? array.element() : null));
  }

  StructType convert(Struct struct, @Nullable StructType wanted) {
    List<Field> fields = new ArrayList<>();
    if (wanted == null) {
      for (Member member : struct.members()) {
        fields.add(new Field(member.name(), convert(member.column(), null)));
      }
    } else {
      ColumnMatcher matcher = matcher(struct);
      for (Field field : wanted.fields()) {
        matcher
            .find(field)
            .ifPresent(found -> fields.add(new Field(field.name(), convert(found, field.type()))));
      }
    }
    return new StructType(fields);
  }

  ColumnMatcher matcher(Struct parent) {
    return new ColumnMatcher(parent, options.caseSensitive, file);
  }

  /** The interval that the footer says a column of plain integers holds. */
  Optional<IntervalType> interval(ColumnDescriptor column) {
    if (durations.containsKey(column)) {
      return Optional.of(IntervalType.DAY_TO_SECOND);
    }
    PrimitiveType type = column.getPrimitiveType();
    return Optional.ofNullable(intervals.get(column))
        .filter(
            interval ->
                type.getLogicalTypeAnnotation() == null && interval.storedAs() == physical(type));
  }

  /** What the integers of a duration or a time of day count. */
  Optional<TimeUnit> unit(ColumnDescriptor column) {
    if (column.getPrimitiveType().getLogicalTypeAnnotation()
        instanceof TimeLogicalTypeAnnotation time) {
      return Optional.of(
          switch (time.getUnit()) {
            case MILLIS -> TimeUnit.MILLISECONDS;
            case MICROS -> TimeUnit.MICROSECONDS;
            case NANOS -> TimeUnit.NANOSECONDS;
          });
    }
    return Optional.ofNullable(durations.get(column));
  }

  private DataType scalar(ColumnDescriptor column, @Nullable DataType wanted) {
    LogicalTypeAnnotation annotation = column.getPrimitiveType().getLogicalTypeAnnotation();
    ScalarType physical = physical(column.getPrimitiveType());
    if (annotation instanceof UnknownLogicalTypeAnnotation) {
      return NullType.VOID;
    }
    if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimal.getPrecision() > DecimalType.MAX_PRECISION
          ? ScalarType.STRING
          : new DecimalType(decimal.getPrecision(), decimal.getScale());
    }
    if (annotation instanceof IntLogicalTypeAnnotation integer) {
      return integer(integer);
    }
    if (annotation instanceof TimestampLogicalTypeAnnotation timestamp) {
      return timestamp(timestamp, wanted);
    }
    if (annotation instanceof DateLogicalTypeAnnotation) {
      return ScalarType.DATE;
    }
    if (annotation instanceof TimeLogicalTypeAnnotation
        || annotation instanceof UUIDLogicalTypeAnnotation) {
      return wanted == physical ? physical : ScalarType.STRING;
    }
    if (annotation instanceof Float16LogicalTypeAnnotation) {
      return wanted == physical ? physical : ScalarType.FLOAT;
    }
    Optional<IntervalType> interval = interval(column);
    if (interval.isPresent() && wanted != physical) {
      return wanted == ScalarType.STRING ? ScalarType.STRING : interval.get();
    }
    if (annotation == null
        && wanted instanceof IntervalType declared
        && declared.storedAs() == physical) {
      return declared;
    }
    return isText(column.getPrimitiveType(), wanted) ? ScalarType.STRING : physical;
  }

  /** Impala and early Hive store text as bytes with no annotation. */
  private boolean isText(PrimitiveType type, @Nullable DataType wanted) {
    LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
    if (annotation == null) {
      return type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY
          && (options.binaryAsString || wanted == ScalarType.STRING);
    }
    return annotation instanceof StringLogicalTypeAnnotation
        || annotation instanceof EnumLogicalTypeAnnotation
        || annotation instanceof JsonLogicalTypeAnnotation;
  }

  private DataType timestamp(TimestampLogicalTypeAnnotation type, @Nullable DataType wanted) {
    if (type.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS
        && (options.nanosAsLong || wanted == ScalarType.LONG)) {
      return ScalarType.LONG;
    }
    return type.isAdjustedToUTC()
            || (!options.inferTimestampNtz && wanted != ScalarType.TIMESTAMP_NTZ)
        ? ScalarType.TIMESTAMP
        : ScalarType.TIMESTAMP_NTZ;
  }

  private static DataType integer(IntLogicalTypeAnnotation type) {
    return switch (type.getBitWidth() * (type.isSigned() ? 1 : 2)) {
      case Byte.SIZE -> ScalarType.BYTE;
      case Short.SIZE -> ScalarType.SHORT;
      case Integer.SIZE -> ScalarType.INT;
      case Long.SIZE -> ScalarType.LONG;
      default -> UNSIGNED_LONG;
    };
  }

  private static ScalarType physical(PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> ScalarType.BOOLEAN;
      case INT32 -> ScalarType.INT;
      case INT64 -> ScalarType.LONG;
      case INT96 -> ScalarType.TIMESTAMP;
      case FLOAT -> ScalarType.FLOAT;
      case DOUBLE -> ScalarType.DOUBLE;
      case BINARY, FIXED_LEN_BYTE_ARRAY -> ScalarType.BINARY;
    };
  }
}
