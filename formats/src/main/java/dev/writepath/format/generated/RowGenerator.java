package dev.writepath.format.generated;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.FixedVector;
import dev.writepath.format.BatchReader;
import java.util.Arrays;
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
  private static final int BYTES_OF_NUMBERS = 3 * Long.BYTES;
  private static final int MOST_BATCH_BYTES = 4 << 20;

  /** Each letter takes four bits of a random number. */
  private static final int LETTERS_PER_DRAW = Long.SIZE / 4;

  private final GeneratedRows rows;
  private final ColumnBatch batch;
  private final long salt;
  private final long from;
  private final long to;

  private final byte[] note;
  private final double[] partitionShares;

  private long next;

  RowGenerator(GeneratedRows rows, long from, long to) {
    this.rows = rows;
    this.batch = new ColumnBatch(rows.schema());
    this.salt = new SplittableRandom(rows.seed()).nextLong();
    this.note = new byte[(int) Math.max(LETTERS_PER_DRAW, rows.width() - BYTES_OF_NUMBERS)];
    this.partitionShares = rows.sharesBefore(rows.skew() == 0 ? 1 : rows.partitions());
    this.from = from;
    this.to = to;
    this.next = from;
  }

  @Override
  public @Nullable ColumnBatch next() {
    int size =
        (int)
            Math.min(Math.min(ColumnBatch.TARGET_ROWS, MOST_BATCH_BYTES / note.length), to - next);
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
    for (int start = 0; start < note.length; start += LETTERS_PER_DRAW) {
      long letters = random.nextLong();
      int end = Math.min(note.length, start + LETTERS_PER_DRAW);
      for (int i = start; i < end; i++, letters >>>= 4) {
        note[i] = (byte) ('a' + (letters & 0xf));
      }
    }
    ((FixedVector) batch.column(0)).appendLong(id);
    ((FixedVector) batch.column(1)).appendLong(random.nextInt(CUSTOMERS));
    ((FixedVector) batch.column(2)).appendDouble(random.nextInt(MOST_CENTS) / 100.0);
    byte[] city = CITIES.get(random.nextInt(CITIES.size()));
    int letters =
        rows.width() == 0
            ? random.nextInt(SHORTEST_NOTE, note.length + 1)
            : note.length - city.length;
    ((BytesVector) batch.column(3)).append(city);
    ((BytesVector) batch.column(4)).append(note, 0, letters);
    if (rows.partitions() > 0) {
      ((FixedVector) batch.column(5)).appendLong(partitionOf(id));
    }
  }

  /** The seed has no say, so that rows of any seed fill the same partitions. */
  private long partitionOf(long id) {
    if (rows.skew() == 0) {
      return id % rows.partitions();
    }
    int at = Arrays.binarySearch(partitionShares, new SplittableRandom(id).nextDouble());
    return at >= 0 ? at : -at - 2;
  }
}
