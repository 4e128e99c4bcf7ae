package dev.writepath.format.parquet;

import dev.writepath.data.StructType;
import dev.writepath.data.TableSchema;
import dev.writepath.data.TableSchema.Column;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Puts a table's field ids on the Parquet schema of its columns. */
final class FieldIds {
  private FieldIds() {}

  static MessageType addTo(MessageType schema, TableSchema table) {
    return new MessageType(schema.getName(), fields(schema, table.columns()));
  }

  private static List<Type> fields(GroupType group, List<Column> columns) {
    return IntStream.range(0, columns.size())
        .mapToObj(index -> field(group.getType(index), columns.get(index)))
        .toList();
  }

  private static Type field(Type stored, Column column) {
    if (stored.isPrimitive()) {
      return stored.withId(column.id());
    }
    GroupType group = stored.asGroupType();
    if (column.type() instanceof StructType) {
      return group.withNewFields(fields(group, column.parts())).withId(column.id());
    }
    // The repeated group between a list or a map and its parts has no id.
    GroupType repeated = group.getType(0).asGroupType();
    return group
        .withNewFields(repeated.withNewFields(fields(repeated, column.parts())))
        .withId(column.id());
  }
}
