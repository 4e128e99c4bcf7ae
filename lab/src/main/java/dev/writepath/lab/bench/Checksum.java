package dev.writepath.lab.bench;

import com.google.common.collect.Maps;
import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.FixedVector;
import dev.writepath.format.BatchReader;
import dev.writepath.format.generated.GeneratedRows;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts and hashes rows. Used by one thread. */
final class Checksum {
  private long rows;
  private long sum;

  /** What each partition of a complete output of {@code input} holds. */
  static Map<Long, OutputDigest> byPartition(GeneratedRows input) throws IOException {
    Map<Long, Checksum> partitions = new HashMap<>();
    try (BatchReader reader = input.read(0, input.rows())) {
      for (ColumnBatch batch = reader.next(); batch != null; batch = reader.next()) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException();
        }
        for (int row = 0; row < batch.size(); row++) {
          long partition =
              input.partitions() == 0 ? 0 : ((FixedVector) batch.column(5)).getLong(row);
          partitions
              .computeIfAbsent(partition, key -> new Checksum())
              .add(
                  ((FixedVector) batch.column(0)).getLong(row),
                  ((FixedVector) batch.column(1)).getLong(row),
                  ((FixedVector) batch.column(2)).getDouble(row),
                  ((BytesVector) batch.column(3)).getString(row),
                  ((BytesVector) batch.column(4)).getString(row),
                  partition);
        }
      }
    }
    return Maps.transformValues(partitions, checksum -> checksum.contents(0, 0));
  }

  /** Adds a row of any columns, as {@link dev.writepath.driver.Rows} gives it. */
  void add(Map<String, @Nullable Object> row) {
    sum += hash(row);
    rows++;
  }

  void add(long id, long customer, double price, String city, String note, long partition) {
    long hash = mix(mix(mix(1, id), customer), Double.doubleToLongBits(price));
    sum += mix(mix(mix(hash, city.hashCode()), note.hashCode()), partition);
    rows++;
  }

  OutputDigest contents(long files, long bytes) {
    return new OutputDigest(rows, sum, files, bytes);
  }

  /** Goes by contents, which the hash code of an array does not. */
  private static long hash(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .mapToLong(entry -> mix(mix(1, hash(entry.getKey())), hash(entry.getValue())))
          .reduce(1, Checksum::mix);
    }
    if (value instanceof List<?> list) {
      return list.stream().mapToLong(Checksum::hash).reduce(2, Checksum::mix);
    }
    if (value instanceof byte[] bytes) {
      return Arrays.hashCode(bytes);
    }
    return value == null ? Long.MIN_VALUE : value.hashCode();
  }

  /** Must not be linear: if it were, swapping values between two rows would not change the sum. */
  private static long mix(long hash, long value) {
    long product = (hash + value) * 0x9e3779b97f4a7c15L;
    return product ^ (product >>> 29);
  }
}
