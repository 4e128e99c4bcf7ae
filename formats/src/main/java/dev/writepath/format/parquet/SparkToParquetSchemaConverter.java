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
import static org.apache.parquet.schema.Types.primitive;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.StructType;
import dev.writepath.job.Condition;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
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
      throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
          "A Parquet file needs at least one column, and the schema has none.");
    }
    return new MessageType("spark_schema", fields(schema));
  }

  private List<Type> fields(StructType struct) {
    List<Type> fields = new ArrayList<>();
    for (Field field : struct.fields()) {
      if (struct.indexOf(field.name(), options.caseSensitive).orElseThrow() < fields.size()) {
        throw Condition.COLUMN_ALREADY_EXISTS.error(
            "%s has the field %s twice. Rename one of them.", struct.sql(), field.quotedName());
      }
      fields.add(convert(field.name(), field.type(), Repetition.OPTIONAL));
    }
    return fields;
  }

  private Type convert(String name, DataType type, Repetition repetition) {
    if (type instanceof ArrayType array) {
      return Types.buildGroup(repetition)
          .as(LogicalTypeAnnotation.listType())
          .addField(elements(array))
          .named(name);
    }
    if (type instanceof MapType map) {
      return Types.buildGroup(repetition)
          .as(LogicalTypeAnnotation.mapType())
          .addField(entries(map))
          .named(name);
    }
    if (!(type instanceof StructType struct)) {
      return scalar(type, repetition).named(name);
    }
    if (struct.size() == 0) {
      throw Condition.EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE.error(
          "Parquet cannot hold %s, a struct with no fields. Give it one, or leave it out.", name);
    }
    return new GroupType(repetition, name, fields(struct));
  }

  private Type elements(ArrayType array) {
    Type element =
        convert(options.legacyFormat ? "array" : "element", array.element(), Repetition.OPTIONAL);
    return new GroupType(Repetition.REPEATED, options.legacyFormat ? "bag" : "list", element);
  }

  private Type entries(MapType map) {
    Types.GroupBuilder<GroupType> entries =
        Types.repeatedGroup()
            .addField(convert("key", map.key(), Repetition.REQUIRED))
            .addField(convert("value", map.value(), Repetition.OPTIONAL));
    return (options.legacyFormat ? entries.as(MapKeyValueTypeAnnotation.getInstance()) : entries)
        .named("key_value");
  }

  private PrimitiveBuilder<PrimitiveType> scalar(DataType type, Repetition repetition) {
    return switch (type.kind()) {
      case BOOLEAN -> primitive(BOOLEAN, repetition);
      case BYTE -> primitive(INT32, repetition).as(intType(Byte.SIZE, true));
      case SHORT -> primitive(INT32, repetition).as(intType(Short.SIZE, true));
      case INT, YEAR_MONTH_INTERVAL -> primitive(INT32, repetition);
      case LONG, DAY_TIME_INTERVAL -> primitive(INT64, repetition);
      // parquet-java prefers IEEE 754's total order, which Spark's reader does not know.
      case FLOAT -> primitive(FLOAT, repetition).columnOrder(ColumnOrder.typeDefined());
      case DOUBLE -> primitive(DOUBLE, repetition).columnOrder(ColumnOrder.typeDefined());
      case DECIMAL -> decimal((DecimalType) type, repetition);
      case STRING -> primitive(BINARY, repetition).as(stringType());
      case BINARY -> primitive(BINARY, repetition);
      case DATE -> primitive(INT32, repetition).as(dateType());
      case TIMESTAMP -> timestamp(repetition);
      case TIMESTAMP_NTZ -> primitive(INT64, repetition).as(timestampType(false, MICROS));
      case ARRAY, MAP, STRUCT -> throw new IllegalArgumentException(type.sql());
    };
  }

  private PrimitiveBuilder<PrimitiveType> timestamp(Repetition repetition) {
    return switch (options.timestampType) {
      case INT96 -> primitive(INT96, repetition);
      case TIMESTAMP_MICROS -> primitive(INT64, repetition).as(timestampType(true, MICROS));
      case TIMESTAMP_MILLIS -> primitive(INT64, repetition).as(timestampType(true, MILLIS));
    };
  }

  private PrimitiveBuilder<PrimitiveType> decimal(DecimalType type, Repetition repetition) {
    PrimitiveBuilder<PrimitiveType> stored =
        options.legacyFormat || !type.fitsLong()
            ? primitive(FIXED_LEN_BYTE_ARRAY, repetition).length(bytesFor(type.precision()))
            : primitive(type.precision() <= MAX_INT_PRECISION ? INT32 : INT64, repetition);
    return stored.as(decimalType(type.scale(), type.precision()));
  }

  /** The fewest bytes that hold that many digits and a sign. */
  private static int bytesFor(int precision) {
    return BigInteger.TEN.pow(precision).toByteArray().length;
  }
}
