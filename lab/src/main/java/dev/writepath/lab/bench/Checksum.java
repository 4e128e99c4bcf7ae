package dev.writepath.lab.bench;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.FixedVector;
import dev.writepath.format.BatchReader;
import dev.writepath.format.generated.GeneratedRows;
import java.io.IOException;
import java.io.InterruptedIOException;

/** Counts and hashes rows of {@link GeneratedRows}' columns. Used by one thread. */
final class Checksum {
  private long rows;
  private long sum;

  /** What a complete output of {@code input} holds. */
  static OutputDigest of(GeneratedRows input) throws IOException {
    Checksum checksum = new Checksum();
    try (BatchReader reader = input.read(0, input.rows())) {
      for (ColumnBatch batch = reader.next(); batch != null; batch = reader.next()) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException();
        }
        for (int row = 0; row < batch.size(); row++) {
          checksum.add(
              ((FixedVector) batch.column(0)).getLong(row),
              ((FixedVector) batch.column(1)).getLong(row),
              ((FixedVector) batch.column(2)).getDouble(row),
              ((BytesVector) batch.column(3)).getString(row),
              ((BytesVector) batch.column(4)).getString(row),
              input.partitions() == 0 ? 0 : ((FixedVector) batch.column(5)).getLong(row));
        }
      }
    }
    return checksum.contents(0, 0);
  }

  void add(long id, long customer, double price, String city, String note, long partition) {
    long hash = mix(mix(mix(1, id), customer), Double.doubleToLongBits(price));
    sum += mix(mix(mix(hash, city.hashCode()), note.hashCode()), partition);
    rows++;
  }

  OutputDigest contents(long files, long bytes) {
    return new OutputDigest(rows, sum, files, bytes);
  }

  /** Must not be linear: if it were, swapping values between two rows would not change the sum. */
  private static long mix(long hash, long value) {
    long product = (hash + value) * 0x9e3779b97f4a7c15L;
    return product ^ (product >>> 29);
  }
}
