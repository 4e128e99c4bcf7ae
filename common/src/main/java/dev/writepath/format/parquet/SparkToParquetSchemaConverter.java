package dev.writepath.format.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.MICROS;
import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.MILLIS;
import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT96;
import static org.apache.parquet.schema.Types.optional;

import dev.writepath.data.DecimalType;
import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types.PrimitiveBuilder;

/** Gives each column the physical type and the annotation that Spark gives it. */
final class SparkToParquetSchemaConverter {
  private static final int MAX_INT_PRECISION = 9;

  private final ParquetOptions options;

  SparkToParquetSchemaConverter(ParquetOptions options) {
    this.options = options;
  }

  MessageType convert(StructType schema) {
    if (schema.size() == 0) {
      throw new WriteException(
          Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE,
          "A Parquet file needs at least one column, and the schema has none.");
    }
    List<Type> columns = new ArrayList<>();
    for (Field field : schema.fields()) {
      columns.add(scalar(field).named(field.name()));
    }
    return new MessageType("spark_schema", columns);
  }

  private PrimitiveBuilder<PrimitiveType> scalar(Field field) {
    return switch (field.type().kind()) {
      case BOOLEAN -> optional(BOOLEAN);
      case BYTE -> optional(INT32).as(intType(Byte.SIZE, true));
      case SHORT -> optional(INT32).as(intType(Short.SIZE, true));
      case INT -> optional(INT32);
      case LONG -> optional(INT64);
      // parquet-java prefers IEEE 754's total order, which Spark's reader does not know.
      case FLOAT -> optional(FLOAT).columnOrder(ColumnOrder.typeDefined());
      case DOUBLE -> optional(DOUBLE).columnOrder(ColumnOrder.typeDefined());
      case DECIMAL -> decimal((DecimalType) field.type());
      case STRING -> optional(BINARY).as(stringType());
      case BINARY -> optional(BINARY);
      case DATE -> optional(INT32).as(dateType());
      case TIMESTAMP -> timestamp();
      case TIMESTAMP_NTZ -> optional(INT64).as(timestampType(false, MICROS));
      case ARRAY, MAP, STRUCT ->
          throw new WriteException(
              Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE,
              ("The Parquet writer does not take the column %s of the type %s. "
                      + "Leave the column out, or give it a scalar type.")
                  .formatted(field.quotedName(), field.type().sql()));
    };
  }

  private PrimitiveBuilder<PrimitiveType> timestamp() {
    return switch (options.timestampType) {
      case INT96 -> optional(INT96);
      case TIMESTAMP_MICROS -> optional(INT64).as(timestampType(true, MICROS));
      case TIMESTAMP_MILLIS -> optional(INT64).as(timestampType(true, MILLIS));
    };
  }

  private PrimitiveBuilder<PrimitiveType> decimal(DecimalType type) {
    PrimitiveBuilder<PrimitiveType> stored =
        options.legacyFormat || !type.fitsLong()
            ? optional(FIXED_LEN_BYTE_ARRAY).length(bytesFor(type.precision()))
            : optional(type.precision() <= MAX_INT_PRECISION ? INT32 : INT64);
    return stored.as(decimalType(type.scale(), type.precision()));
  }

  /** The fewest bytes that hold that many digits and a sign. */
  private static int bytesFor(int precision) {
    return BigInteger.TEN.pow(precision).toByteArray().length;
  }
}
