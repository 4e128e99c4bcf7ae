package dev.writepath.format.infer;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.format.BatchReader;
import java.io.IOException;

/** The fields of a reader's batches, to compare with those that it shows in place. */
record BatchFields(BatchReader rows) implements FieldReader {
  @Override
  public int showNext(Observer observer) throws IOException {
    ColumnBatch batch = rows.next();
    if (batch == null) {
      return 0;
    }
    int[] bounds = new int[2 * batch.size()];
    for (int column = 0; column < batch.schema().size(); column++) {
      if (observer.wants(column)) {
        BytesVector values = (BytesVector) batch.column(column);
        observer.observe(column, values.data(), bounds, gather(values, bounds));
      }
    }
    return batch.size();
  }

  @Override
  public void showLast(Observer observer) {
    throw new UnsupportedOperationException("Batches are shown as they are read");
  }

  @Override
  public long rowOffset(int column, int at) {
    throw new UnsupportedOperationException("Batches do not say where their rows were");
  }

  @Override
  public boolean isCommaSeparated() {
    return false;
  }

  /** Fills {@code bounds} with the values that are neither null nor empty, and counts them. */
  static int gather(BytesVector values, int[] bounds) {
    int count = 0;
    for (int row = 0; row < values.size(); row++) {
      if (values.length(row) > 0) {
        bounds[2 * count] = values.start(row);
        bounds[2 * count + 1] = values.start(row + 1);
        count++;
      }
    }
    return count;
  }
}
