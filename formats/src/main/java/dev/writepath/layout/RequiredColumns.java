package dev.writepath.layout;

import dev.writepath.data.ArrayType;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.ListVector;
import dev.writepath.data.StructVector;
import dev.writepath.data.TableSchema;
import dev.writepath.data.TableSchema.Column;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps nulls out of a table's required columns, at every depth. */
public final class RequiredColumns {
  private final String tableName;
  private final List<Column> columns;

  public RequiredColumns(String tableName, TableSchema table) {
    this.tableName = tableName;
    this.columns = table.columns();
  }

  /** The refusal of rows or columns that a table cannot take. */
  public static WriteException refusal(String tableName, String problem) {
    return Condition.INCOMPATIBLE_DATA_FOR_TABLE.error(
        "Cannot write to the table %s: %s", tableName, problem);
  }

  /**
   * Returns {@code rows}, which have the table's columns.
   *
   * @throws WriteException naming a required column that holds a null
   */
  public ColumnBatch check(ColumnBatch rows) {
    for (int i = 0; i < columns.size(); i++) {
      check("", columns.get(i), rows.column(i), null);
    }
    return rows;
  }

  /** A field of a struct that is null itself holds no value, and so no null. */
  private void check(
      String parent, Column column, ColumnVector vector, @Nullable StructVector within) {
    if (column.required() && vector.hasNulls()) {
      for (int row = 0; row < vector.size(); row++) {
        if (vector.isNull(row) && (within == null || !within.isNull(row))) {
          throw refusal(
              tableName,
              "its column %s is required, and the input has a null there. Give it a value."
                  .formatted(parent + column.name()));
        }
      }
    }
    ColumnVector inner = vector instanceof ListVector list ? list.elements() : vector;
    for (int i = 0; i < column.parts().size(); i++) {
      String path = parent + column.name() + ".";
      if (column.type() instanceof ArrayType) {
        check(path, column.parts().get(i), inner, null);
      } else {
        StructVector struct = (StructVector) inner;
        check(path, column.parts().get(i), struct.field(i), struct);
      }
    }
  }
}
