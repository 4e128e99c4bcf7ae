package dev.writepath.format.orc;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.Field;
import dev.writepath.data.IntervalType;
import dev.writepath.data.MapType;
import dev.writepath.data.StructType;
import dev.writepath.job.Condition;
import java.util.Locale;
import org.apache.orc.TypeDescription;

/** The ORC types that Spark stores its own in. */
final class OrcTypes {
  /** Names the Spark type of a column, where the ORC type leaves it open. */
  static final String CATALYST_TYPE = "spark.sql.catalyst.type";

  private OrcTypes() {}

  static TypeDescription describe(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> TypeDescription.createBoolean();
      case BYTE -> TypeDescription.createByte();
      case SHORT -> TypeDescription.createShort();
      case INT -> TypeDescription.createInt();
      case LONG -> TypeDescription.createLong();
      case FLOAT -> TypeDescription.createFloat();
      case DOUBLE -> TypeDescription.createDouble();
      case DECIMAL -> decimal((DecimalType) type);
      case STRING -> marked(TypeDescription.createString(), type);
      case BINARY -> TypeDescription.createBinary();
      case DATE -> TypeDescription.createDate();
      case TIMESTAMP -> marked(TypeDescription.createTimestamp(), type);
      case TIMESTAMP_NTZ -> marked(TypeDescription.createLong(), type);
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          marked(describe(((IntervalType) type).storedAs()), type);
      case ARRAY -> TypeDescription.createList(describe(((ArrayType) type).element()));
      case MAP ->
          TypeDescription.createMap(
              describe(((MapType) type).key()), describe(((MapType) type).value()));
      case STRUCT -> struct((StructType) type);
    };
  }

  /** The scale goes first, because the precision may never be below it. */
  private static TypeDescription decimal(DecimalType type) {
    return TypeDescription.createDecimal().withScale(type.scale()).withPrecision(type.precision());
  }

  private static TypeDescription marked(TypeDescription description, DataType type) {
    return description.setAttribute(CATALYST_TYPE, type.sql().toLowerCase(Locale.ROOT));
  }

  private static TypeDescription struct(StructType type) {
    TypeDescription struct = TypeDescription.createStruct();
    for (Field field : type.fields()) {
      if (field.name().isEmpty() || field.name().startsWith("`")) {
        throw Condition.UNSUPPORTED_FEATURE.error(
            "ORC's readers cannot take the column name '%s', which is empty or begins with a backquote. Rename the column, or write Parquet.",
            field.name());
      }
      struct.addField(field.name(), describe(field.type()));
    }
    return struct;
  }
}
