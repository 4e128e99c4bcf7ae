package dev.writepath.format.orc;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.Schemas;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** The rows of one split. */
final class OrcReader implements BatchReader {
  private final OrcInput input;
  private final long splitLength;
  private final ColumnBatch batch;
  private final VectorizedRowBatch decoded;
  private final List<OrcDeserializer.Copier> columns = new ArrayList<>();
  private final RecordReader rows;
  private long bytesRead;

  OrcReader(OrcInput input, FileSplit split, StructType schema, boolean caseSensitive)
      throws IOException {
    this.input = input;
    splitLength = split.length();
    batch = new ColumnBatch(schema);
    OrcFileSchema.Selection stored =
        input.schema().select(schema, split.options().get(OrcFileSource.POSITIONAL), caseSensitive);
    Schemas.checkDeclared(stored.type(), schema, caseSensitive, split.path());
    int size =
        (int)
            Math.max(
                1,
                Math.min(ColumnBatch.TARGET_ROWS, ColumnBatch.TARGET_BYTES / input.bytesPerRow()));
    decoded =
        input.description().createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, size);
    OrcDeserializer deserializer =
        new OrcDeserializer(input.path(), input.isProleptic(), caseSensitive);
    for (int i = 0; i < schema.size(); i++) {
      String name = schema.field(i).name();
      OptionalInt index = stored.type().indexOf(name, /* caseSensitive= */ true);
      if (index.isEmpty()) {
        columns.add(OrcDeserializer.nulls(batch.column(i)));
      } else {
        int position = stored.positions().get(index.getAsInt());
        OrcDeserializer.Source source =
            new OrcDeserializer.Source(
                name,
                stored.type().field(index.getAsInt()).type(),
                input.description().getChildren().get(position),
                decoded.cols[position]);
        columns.add(deserializer.copier(source, batch.column(i)));
      }
    }
    rows = input.rows(split, stored.positions());
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    return input.decode(this::fill) ? batch : null;
  }

  @Override
  public long bytesRead() {
    return bytesRead;
  }

  @Override
  public void close() throws IOException {
    try (input) {
      rows.close();
    }
  }

  private boolean fill() throws IOException {
    if (!rows.nextBatch(decoded)) {
      bytesRead = splitLength;
      return false;
    }
    batch.clear();
    for (OrcDeserializer.Copier column : columns) {
      for (int row = 0; row < decoded.size; row++) {
        column.copy(row);
      }
    }
    batch.setSize(decoded.size);
    bytesRead = (long) (splitLength * (double) rows.getProgress());
    return true;
  }
}
