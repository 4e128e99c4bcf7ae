package dev.writepath.layout;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import java.util.ArrayList;
import java.util.List;

/** The columns that a job takes from its input: their positions there, and their names in it. */
public record Projection(List<Integer> columns, List<String> names) {
  public StructType applyTo(StructType input) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      fields.add(new Field(names.get(i), input.field(columns.get(i)).type()));
    }
    return new StructType(fields);
  }

  /** The rows of {@code input}, whose vectors they share. */
  BatchReader applyTo(BatchReader input, StructType inputSchema) {
    StructType schema = applyTo(inputSchema);
    return input.map(
        batch ->
            new ColumnBatch(schema, columns.stream().map(batch::column).toList(), batch.size()));
  }
}
