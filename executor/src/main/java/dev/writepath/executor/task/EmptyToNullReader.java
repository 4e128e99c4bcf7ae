package dev.writepath.executor.task;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.format.BatchReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns empty values in the partition columns into nulls. Both go to the default partition, so they
 * have to sort as one value.
 */
final class EmptyToNullReader implements BatchReader {
  private final BatchReader input;
  private final List<Integer> partitionColumns;

  EmptyToNullReader(BatchReader input, List<Integer> partitionColumns) {
    this.input = input;
    this.partitionColumns = partitionColumns;
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    ColumnBatch batch = input.next();
    if (batch == null) {
      return null;
    }
    List<ColumnVector> columns = new ArrayList<>();
    for (int i = 0; i < batch.schema().size(); i++) {
      columns.add(batch.column(i));
    }
    for (int index : partitionColumns) {
      if (batch.column(index) instanceof BytesVector column && hasEmpty(column)) {
        columns.set(index, withoutEmpty(column));
      }
    }
    return new ColumnBatch(batch.schema(), columns, batch.size());
  }

  @Override
  public long bytesRead() {
    return input.bytesRead();
  }

  @Override
  public void close() throws IOException {
    input.close();
  }

  private static boolean hasEmpty(BytesVector column) {
    for (int row = 0; row < column.size(); row++) {
      if (column.length(row) == 0 && !column.isNull(row)) {
        return true;
      }
    }
    return false;
  }

  private static ColumnVector withoutEmpty(BytesVector column) {
    ColumnVector copy = ColumnVector.of(column.type());
    for (int row = 0; row < column.size(); row++) {
      if (column.length(row) == 0) {
        copy.appendNull();
      } else {
        copy.appendFrom(column, row);
      }
    }
    return copy;
  }
}
