package dev.writepath.executor.task;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.layout.Buckets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds each row's bucket as a last column, so that it is hashed once and sorts like any other. */
final class BucketingReader implements BatchReader {
  private final BatchReader input;
  private final Buckets buckets;
  private final StructType schema;
  private final FixedVector ids = (FixedVector) ColumnVector.of(ScalarType.INT);

  /** Wraps {@code input}, whose columns are all of {@code schema} but the last. */
  BucketingReader(BatchReader input, Buckets buckets, StructType schema) {
    this.input = input;
    this.buckets = buckets;
    this.schema = schema;
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    ColumnBatch batch = input.next();
    if (batch == null) {
      return null;
    }
    ids.truncate(0);
    buckets.assign(batch, ids);
    List<ColumnVector> columns = new ArrayList<>();
    for (int i = 0; i < batch.schema().size(); i++) {
      columns.add(batch.column(i));
    }
    columns.add(ids);
    return new ColumnBatch(schema, columns, batch.size());
  }

  @Override
  public long bytesRead() {
    return input.bytesRead();
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
