package dev.writepath.driver.catalog.iceberg;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Our types as Iceberg's. */
final class IcebergTypes {
  private IcebergTypes() {}

  static Schema toIceberg(StructType schema) {
    List<Types.NestedField> columns = new ArrayList<>();
    for (Field field : schema.fields()) {
      columns.add(Types.NestedField.optional(columns.size() + 1, field.name(), toIceberg(field)));
    }
    return new Schema(columns);
  }

  private static Type toIceberg(Field field) {
    return switch (field.type().kind()) {
      case LONG -> Types.LongType.get();
      case STRING -> Types.StringType.get();
      default ->
          throw new WriteException(
              Condition.UNSUPPORTED_DATATYPE,
              "A table cannot hold the column " + field.name() + ".");
    };
  }
}
