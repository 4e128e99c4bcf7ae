package dev.writepath.layout;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    return new BatchReader() {
      @Override
      public @Nullable ColumnBatch next() throws IOException {
        ColumnBatch batch = input.next();
        return batch == null
            ? null
            : new ColumnBatch(schema, columns.stream().map(batch::column).toList(), batch.size());
      }

      @Override
      public long bytesRead() {
        return input.bytesRead();
      }

      @Override
      public void close() throws IOException {
        input.close();
      }
    };
  }
}
