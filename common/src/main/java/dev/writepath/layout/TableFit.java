package dev.writepath.layout;

import dev.writepath.data.ArrayType;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.ListVector;
import dev.writepath.data.MapType;
import dev.writepath.data.StructType;
import dev.writepath.data.StructVector;
import dev.writepath.data.TableSchema;
import dev.writepath.data.TableSchema.Column;
import dev.writepath.format.Schemas;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Fits an input's rows to a table: columns are matched by name at every depth, and widened where
 * that loses nothing. Used by one thread.
 */
public final class TableFit {
  private final String tableName;
  private final boolean caseSensitive;
  private final List<Column> columns;
  private final List<Source> sources;
  private final ColumnBatch converted;

  /** Where among the input's fields a table's field is, and how its values get over. */
  private record Source(int index, Widening widening) {}

  /**
   * Matches the columns.
   *
   * @throws WriteException naming a column that is missing, extra or of a type that does not fit
   */
  public TableFit(StructType input, TableSchema table, String tableName, boolean caseSensitive) {
    this.tableName = tableName;
    this.caseSensitive = caseSensitive;
    this.columns = table.columns();
    this.sources = match("", input, table.type());
    this.converted = new ColumnBatch(table.type());
  }

  /** Throws as the constructor does, for a driver that has no rows to fit. */
  public static void check(
      StructType input, TableSchema table, String tableName, boolean caseSensitive) {
    var unused = new TableFit(input, table, tableName, caseSensitive);
  }

  /**
   * The rows as the table has them, valid until the next call.
   *
   * @throws WriteException naming a required column that holds a null
   */
  public ColumnBatch apply(ColumnBatch input) {
    converted.clear();
    List<ColumnVector> vectors = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      ColumnVector vector = input.column(sources.get(i).index());
      if (!vector.type().equals(columns.get(i).type())) {
        for (int row = 0; row < input.size(); row++) {
          sources.get(i).widening().append(vector, row, converted.column(i));
        }
        vector = converted.column(i);
      }
      checkNulls("", columns.get(i), vector, null);
      vectors.add(vector);
    }
    return new ColumnBatch(converted.schema(), vectors, input.size());
  }

  private List<Source> match(String parent, StructType input, StructType table) {
    List<Source> found = new ArrayList<>();
    Set<Integer> used = new HashSet<>();
    for (Field field : table.fields()) {
      String path = parent + field.quotedName();
      OptionalInt exact = input.indexOf(field.name(), /* caseSensitive= */ true);
      OptionalInt index = exact.isPresent() ? exact : input.indexOf(field.name(), caseSensitive);
      if (index.isEmpty() || !used.add(index.getAsInt())) {
        throw refusal("the input has no column %s. Add it to the input.".formatted(path));
      }
      DataType given = input.field(index.getAsInt()).type();
      found.add(new Source(index.getAsInt(), widening(path, given, field.type())));
    }
    for (int i = 0; i < input.size(); i++) {
      if (!used.contains(i)) {
        throw refusal(
            "it has no place for the input's column %s. Leave that out of the input."
                .formatted(parent + input.field(i).quotedName()));
      }
    }
    return found;
  }

  private Widening widening(String path, DataType from, DataType to) {
    if (from instanceof StructType input && to instanceof StructType table) {
      return ofStruct(match(path + ".", input, table));
    }
    if (from instanceof ArrayType input && to instanceof ArrayType table) {
      return Widening.ofList(widening(path + ".element", input.element(), table.element()));
    }
    if (from instanceof MapType input && to instanceof MapType table) {
      return Widening.ofList(widening(path, input.entry(), table.entry()));
    }
    if (!Schemas.widens(from, to)) {
      throw refusal(
          ("its column %s is %s, and the input's is %s, which does not convert without loss."
                  + " Declare the input's types with --schema.")
              .formatted(path, to.sql(), from.sql()));
    }
    return Widening.ofScalar(from, to);
  }

  private static Widening ofStruct(List<Source> fields) {
    return (source, row, target) -> {
      StructVector struct = (StructVector) target;
      for (int i = 0; i < fields.size(); i++) {
        Source field = fields.get(i);
        field.widening().append(((StructVector) source).field(field.index()), row, struct.field(i));
      }
      struct.endRow();
    };
  }

  /** A field of a struct that is null itself holds no value, and so no null. */
  private void checkNulls(
      String parent, Column column, ColumnVector vector, @Nullable StructVector within) {
    if (column.required() && vector.hasNulls()) {
      for (int row = 0; row < vector.size(); row++) {
        if (vector.isNull(row) && (within == null || !within.isNull(row))) {
          throw refusal(
              "its column %s is required, and the input has a null there. Give it a value."
                  .formatted(parent + column.name()));
        }
      }
    }
    ColumnVector inner = vector instanceof ListVector list ? list.elements() : vector;
    for (int i = 0; i < column.parts().size(); i++) {
      String path = parent + column.name() + ".";
      if (column.type() instanceof ArrayType) {
        checkNulls(path, column.parts().get(i), inner, null);
      } else {
        StructVector struct = (StructVector) inner;
        checkNulls(path, column.parts().get(i), struct.field(i), struct);
      }
    }
  }

  private WriteException refusal(String problem) {
    return new WriteException(
        Condition.INCOMPATIBLE_DATA_FOR_TABLE,
        "Cannot write to the table %s: %s".formatted(tableName, problem));
  }
}
