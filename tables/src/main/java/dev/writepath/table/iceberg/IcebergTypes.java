package dev.writepath.table.iceberg;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.TableSchema;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Our types as Iceberg's, and back. */
final class IcebergTypes {
  private IcebergTypes() {}

  /** The schema of a new table. As in Spark, the two narrow integers become {@code int}. */
  static Schema toIceberg(StructType schema) {
    return new Schema(fields(schema, new AtomicInteger()));
  }

  /** A {@code uuid} or a {@code fixed} is read as the bytes that it is stored as. */
  static TableSchema forReading(Identifier table, Schema schema) {
    return new FromIceberg(table, schema, /* writes= */ false).convert();
  }

  static TableSchema forWriting(Identifier table, Schema schema) {
    return new FromIceberg(table, schema, /* writes= */ true).convert();
  }

  private static List<NestedField> fields(StructType struct, AtomicInteger ids) {
    List<NestedField> fields = new ArrayList<>();
    for (Field field : struct.fields()) {
      if (field.name().isEmpty()
          || struct.indexOf(field.name(), /* caseSensitive= */ true).orElseThrow()
              < fields.size()) {
        throw Condition.INCOMPATIBLE_DATA_FOR_TABLE.error(
            "In a table each column needs a name of its own, and '%s' is not one. Rename it.",
            field.name());
      }
      fields.add(
          NestedField.optional(
              ids.incrementAndGet(), field.name(), type(field.name(), field.type(), ids)));
    }
    return fields;
  }

  private static Type type(String column, DataType type, AtomicInteger ids) {
    return switch (type.kind()) {
      case BOOLEAN -> Types.BooleanType.get();
      case BYTE, SHORT, INT -> Types.IntegerType.get();
      case LONG -> Types.LongType.get();
      case FLOAT -> Types.FloatType.get();
      case DOUBLE -> Types.DoubleType.get();
      case DECIMAL ->
          Types.DecimalType.of(((DecimalType) type).precision(), ((DecimalType) type).scale());
      case STRING -> Types.StringType.get();
      case BINARY -> Types.BinaryType.get();
      case DATE -> Types.DateType.get();
      case TIMESTAMP -> Types.TimestampType.withZone();
      case TIMESTAMP_NTZ -> Types.TimestampType.withoutZone();
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          throw Condition.UNSUPPORTED_DATATYPE.error(
              "The column %s holds an %s, for which tables have no type. Declare it STRING, or leave it out.",
              column, type.sql());
      case ARRAY ->
          Types.ListType.ofOptional(
              ids.incrementAndGet(), type(column, ((ArrayType) type).element(), ids));
      case MAP ->
          Types.MapType.ofOptional(
              ids.incrementAndGet(),
              ids.incrementAndGet(),
              type(column, ((MapType) type).key(), ids),
              type(column, ((MapType) type).value(), ids));
      case STRUCT -> Types.StructType.of(fields((StructType) type, ids));
    };
  }

  /** Walks a schema depth first, and notes the ids on its way. */
  private static final class FromIceberg {
    private final Identifier table;
    private final Schema schema;
    private final boolean writes;
    private final List<Integer> ids = new ArrayList<>();
    private final Set<Integer> required = new HashSet<>();

    FromIceberg(Identifier table, Schema schema, boolean writes) {
      this.table = table;
      this.schema = schema;
      this.writes = writes;
    }

    TableSchema convert() {
      return new TableSchema(parts(schema.asStruct()), ids, required);
    }

    private StructType parts(Type nested) {
      List<Field> parts = new ArrayList<>();
      for (NestedField field : nested.asNestedType().fields()) {
        ids.add(field.fieldId());
        if (field.isRequired()) {
          required.add(field.fieldId());
        }
        parts.add(new Field(field.name(), typeOf(field)));
      }
      return new StructType(parts);
    }

    private DataType typeOf(NestedField field) {
      Type type = field.type();
      return switch (type.typeId()) {
        case BOOLEAN -> ScalarType.BOOLEAN;
        case INTEGER -> ScalarType.INT;
        case LONG -> ScalarType.LONG;
        case FLOAT -> ScalarType.FLOAT;
        case DOUBLE -> ScalarType.DOUBLE;
        case DECIMAL ->
            new DecimalType(
                ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
        case STRING -> ScalarType.STRING;
        case BINARY -> ScalarType.BINARY;
        case UUID, FIXED -> {
          if (writes) {
            throw unsupported(field);
          }
          yield ScalarType.BINARY;
        }
        case DATE -> ScalarType.DATE;
        case TIMESTAMP ->
            ((Types.TimestampType) type).shouldAdjustToUTC()
                ? ScalarType.TIMESTAMP
                : ScalarType.TIMESTAMP_NTZ;
        case LIST -> new ArrayType(parts(type).field(0).type());
        case MAP -> {
          StructType entry = parts(type);
          yield new MapType(entry.field(0).type(), entry.field(1).type());
        }
        case STRUCT -> parts(type);
        default -> throw unsupported(field);
      };
    }

    private WriteException unsupported(NestedField field) {
      return Condition.UNSUPPORTED_DATATYPE.error(
          "Cannot %s the table %s: its column %s is a %s, for which there is no type here.",
          writes ? "write to" : "read",
          table,
          schema.findColumnName(field.fieldId()),
          field.type());
    }
  }
}
