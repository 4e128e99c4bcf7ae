package dev.writepath.table.iceberg;

import dev.writepath.job.Condition;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Changes to a table's columns, each of which can be made again on top of another's commit. */
final class SchemaChanges {
  private SchemaChanges() {}

  /** Adds the fields that only {@code wanted} has, and promotes the types that differ there. */
  static Consumer<BaseTable> evolve(Schema wanted) {
    return table -> {
      UpdateSchema update = table.updateSchema();
      evolve(update, null, table.schema().asStruct(), wanted.asStruct());
      update.commit();
    };
  }

  /**
   * Iceberg's own replacement also cuts the table off from its snapshots. Here they stay its
   * ancestors, since a stream finds its last batch among them.
   */
  static Consumer<BaseTable> replace(Schema schema, PartitionSpec spec) {
    return table -> {
      TableMetadata old = table.operations().current();
      // A column keeps the id of the old column of that name, and old manifests would then be read
      // with its new
      // type.
      // So the columns that change are dropped first.
      List<NestedField> unchanged =
          old.schema().columns().stream()
              .filter(column -> column.type().equals(schema.findType(column.name())))
              .toList();
      TableMetadata reduced = replace(old, new Schema(unchanged), PartitionSpec.unpartitioned());
      TableMetadata replaced = replace(reduced, schema, spec);
      TableMetadata.Builder next = TableMetadata.buildFrom(replaced);
      if (old.currentSnapshot() != null) {
        next.setRef(SnapshotRef.MAIN_BRANCH, old.ref(SnapshotRef.MAIN_BRANCH));
      }
      table.operations().commit(old, next.build());
    };
  }

  /** Where Iceberg has no such promotion, a new column takes the old one's name and place. */
  static Consumer<BaseTable> retype(int position, Type type) {
    return table -> {
      List<NestedField> columns = table.schema().columns();
      NestedField old = columns.get(position);
      if (type.isPrimitiveType()
          && TypeUtil.isPromotionAllowed(old.type(), type.asPrimitiveType())) {
        table.updateSchema().updateColumn(old.name(), type.asPrimitiveType()).commit();
        return;
      }
      Condition.UNSUPPORTED_FEATURE.throwIf(
          table.specs().values().stream()
                  .anyMatch(spec -> !spec.getFieldsBySourceId(old.fieldId()).isEmpty())
              || table.sortOrder().fields().stream()
                  .anyMatch(field -> field.sourceId() == old.fieldId())
              || table.schema().identifierFieldIds().contains(old.fieldId()),
          "The column %s partitions, sorts or identifies the table's rows, and Iceberg cannot make it %s. Write the rows to a new table.",
          old.name(),
          type);
      UpdateSchema update =
          table.updateSchema().allowIncompatibleChanges().deleteColumn(old.name());
      if (old.isRequired()) {
        update.addRequiredColumn(null, old.name(), type, old.doc());
      } else {
        update.addColumn(null, old.name(), type, old.doc());
      }
      if (position + 1 < columns.size()) {
        update.moveBefore(old.name(), columns.get(position + 1).name());
      }
      update.commit();
    };
  }

  private static TableMetadata replace(TableMetadata table, Schema schema, PartitionSpec spec) {
    return table.buildReplacement(schema, spec, SortOrder.unsorted(), table.location(), Map.of());
  }

  /** Fields are paired by position: the parts of a list or a map, and then those of a struct. */
  private static void evolve(UpdateSchema update, @Nullable String path, Type held, Type wanted) {
    if (wanted.isPrimitiveType()) {
      if (TypeUtil.isPromotionAllowed(held, wanted.asPrimitiveType()) && !held.equals(wanted)) {
        update.updateColumn(path, wanted.asPrimitiveType());
      }
      return;
    }
    List<NestedField> old = held.asNestedType().fields();
    List<NestedField> fields = wanted.asNestedType().fields();
    for (int i = 0; i < fields.size(); i++) {
      NestedField field = fields.get(i);
      if (i < old.size()) {
        String own = path == null ? field.name() : path + "." + field.name();
        evolve(update, own, old.get(i).type(), field.type());
      } else {
        update.addColumn(path, field.name(), field.type());
      }
    }
  }
}
