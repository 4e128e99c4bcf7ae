package dev.writepath.format.generated;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.FixedVector;
import dev.writepath.format.BatchReader;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a range of rows. Some columns suit a dictionary and some defeat it, as in real data. */
final class RowGenerator implements BatchReader {
  private static final List<byte[]> CITIES =
      Stream.of("Accra", "Bogota", "Hanoi", "Lisbon", "Nairobi", "Oslo", "Toronto", "Wellington")
          .map(city -> city.getBytes(UTF_8))
          .toList();
  private static final int CUSTOMERS = 1_000_000;
  private static final int MOST_CENTS = 100_000;
  private static final int SHORTEST_NOTE = 8;

  private final GeneratedRows rows;
  private final ColumnBatch batch;
  private final long salt;
  private final long from;
  private final long to;

  /** Each letter takes four bits of one random number. */
  private final byte[] note = new byte[Long.SIZE / 4];

  private long next;

  RowGenerator(GeneratedRows rows, long from, long to) {
    this.rows = rows;
    this.batch = new ColumnBatch(rows.schema());
    this.salt = new SplittableRandom(rows.seed()).nextLong();
    this.from = from;
    this.to = to;
    this.next = from;
  }

  @Override
  public @Nullable ColumnBatch next() {
    int size = (int) Math.min(ColumnBatch.TARGET_ROWS, to - next);
    if (size == 0) {
      return null;
    }
    batch.clear();
    for (int row = 0; row < size; row++) {
      append(next++);
    }
    batch.setSize(size);
    return batch;
  }

  @Override
  public long bytesRead() {
    return next - from;
  }

  @Override
  public void close() {}

  private void append(long id) {
    SplittableRandom random = new SplittableRandom(salt + id);
    long letters = random.nextLong();
    for (int i = 0; i < note.length; i++, letters >>>= 4) {
      note[i] = (byte) ('a' + (letters & 0xf));
    }
    ((FixedVector) batch.column(0)).appendLong(id);
    ((FixedVector) batch.column(1)).appendLong(random.nextInt(CUSTOMERS));
    ((FixedVector) batch.column(2)).appendDouble(random.nextInt(MOST_CENTS) / 100.0);
    ((BytesVector) batch.column(3)).append(CITIES.get(random.nextInt(CITIES.size())));
    ((BytesVector) batch.column(4)).append(note, 0, random.nextInt(SHORTEST_NOTE, note.length + 1));
    if (rows.partitions() > 0) {
      ((FixedVector) batch.column(5)).appendLong(id % rows.partitions());
    }
  }
}
