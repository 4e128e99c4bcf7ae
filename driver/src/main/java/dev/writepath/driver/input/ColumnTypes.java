package dev.writepath.driver.input;

import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The types that {@code --column-type} fixes. */
public final class ColumnTypes {
  private final StructType columns;
  private final boolean caseSensitive;

  public ColumnTypes(WriteRequest request, Settings settings) {
    List<Field> fields = new ArrayList<>();
    request.columnTypes().forEach((name, type) -> fields.add(new Field(name, parse(name, type))));
    this.columns = new StructType(fields);
    this.caseSensitive = settings.get(Settings.CASE_SENSITIVE);
  }

  private ColumnTypes(StructType columns, boolean caseSensitive) {
    this.columns = columns;
    this.caseSensitive = caseSensitive;
  }

  /** These types, but with {@code names} as text, which any value fits. */
  ColumnTypes withText(List<String> names) {
    StructType text =
        new StructType(names.stream().map(name -> new Field(name, ScalarType.STRING)).toList());
    List<Field> fields = new ArrayList<>(columns.fields());
    fields.removeIf(column -> text.indexOf(column.name(), caseSensitive).isPresent());
    fields.addAll(text.fields().stream().distinct().toList());
    return new ColumnTypes(new StructType(fields), caseSensitive);
  }

  StructType columns() {
    return columns;
  }

  public StructType applyTo(StructType schema) {
    List<Field> fields = new ArrayList<>(schema.fields());
    for (Field fixed : columns.fields()) {
      schema
          .indexOf(fixed.name(), caseSensitive)
          .ifPresent(
              index -> fields.set(index, new Field(schema.field(index).name(), fixed.type())));
    }
    return new StructType(fields);
  }

  /** The names in {@code schema} whose type is not fixed. */
  Set<String> others(StructType schema) {
    return schema.names().stream()
        .filter(name -> columns.indexOf(name, caseSensitive).isEmpty())
        .collect(Collectors.toSet());
  }

  public void requireAllIn(StructType schema) {
    for (String name : columns.names()) {
      if (schema.indexOf(name, caseSensitive).isEmpty()) {
        throw Condition.UNRESOLVED_COLUMN.error(
            "--column-type names '%s', which is not a column. Choose from: %s.",
            name, String.join(", ", schema.names()));
      }
    }
  }

  private static DataType parse(String name, String type) {
    try {
      StructType parsed = StructType.parse("c " + type);
      if (parsed.size() == 1) {
        return parsed.field(0).type();
      }
    } catch (WriteException e) {
      if (e.condition() != Condition.PARSE_SYNTAX_ERROR) {
        throw e;
      }
    }
    throw Condition.PARSE_SYNTAX_ERROR.error(
        "--column-type gives %s the type '%s'. Give one type, such as STRING or DECIMAL(9,2).",
        name, type);
  }
}
