package dev.writepath.format.infer;

import dev.writepath.format.lines.Excerpt;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values of a column that each reading cannot take, for as long as they are few.
 *
 * <p>Counting stops past {@link #MOST}, so a column of text costs next to nothing. A total within
 * that limit is exact however the input was split, because then no part has stopped counting.
 */
final class Outliers {
  private static final int MOST = 100;
  private static final byte NO_CELL = 0;
  private static final byte NEW_CELL = 1;

  /** Most readings fail at the same cell, which is saved once. */
  private static final byte SAME_CELL = 2;

  private final List<Reading> readings;
  private final int[] counts;
  private final @Nullable Cell[] firsts;
  private long values;

  /** The few values that keep a column from having a type. */
  record Few(int count, long values, Cell first) {}

  Outliers(List<Reading> readings) {
    this.readings = readings;
    counts = new int[readings.size()];
    firsts = new Cell[readings.size()];
  }

  boolean isCounting(int reading) {
    return counts[reading] <= MOST;
  }

  void countValues(int count) {
    values += count;
  }

  /** Shows values to a reading that is ruled out, to count those that it cannot take. */
  void add(int reading, byte[] text, int[] bounds, int count, Origin origin) {
    int first = -1;
    for (int i = 0; i < count && isCounting(reading); i++) {
      if (!readings.get(reading).add(text, bounds[2 * i], bounds[2 * i + 1])) {
        counts[reading]++;
        first = first < 0 ? i : first;
      }
    }
    if (first >= 0 && isCounting(reading)) {
      int from = bounds[2 * first];
      String excerpt = Excerpt.of(text, from, bounds[2 * first + 1]);
      keepFirst(reading, new Cell(origin.file(), origin.rowOffset().applyAsLong(from), excerpt));
    }
  }

  /** Those of the reading that takes the most values, if it takes nearly all. */
  Optional<Few> conclude() {
    return IntStream.range(0, counts.length)
        .filter(reading -> areFew(counts[reading]) && readings.get(reading).isCertain())
        .boxed()
        .min(Comparator.comparingInt(reading -> counts[reading]))
        .flatMap(
            reading ->
                Optional.ofNullable(firsts[reading])
                    .map(first -> new Few(counts[reading], values, first)));
  }

  byte[] save() {
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    saved.writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(values).array());
    Cell last = null;
    for (int reading = 0; reading < counts.length; reading++) {
      saved.write(counts[reading]);
      Cell first = firsts[reading];
      if (first == null) {
        saved.write(NO_CELL);
      } else if (first.equals(last)) {
        saved.write(SAME_CELL);
      } else {
        saved.write(NEW_CELL);
        saved.writeBytes(first.toBytes());
        last = first;
      }
    }
    return saved.toByteArray();
  }

  void merge(ByteBuffer saved) {
    values += saved.getLong();
    Cell last = null;
    for (int reading = 0; reading < counts.length; reading++) {
      counts[reading] = Math.min(counts[reading] + saved.get(), MOST + 1);
      byte kind = saved.get();
      last = kind == NEW_CELL ? Cell.read(saved) : last;
      if (kind != NO_CELL && last != null) {
        keepFirst(reading, last);
      }
    }
  }

  /** A tenth of the values. A row of units and one of totals may be a third of a short file. */
  private boolean areFew(int count) {
    return count > 0 && count <= MOST && count * (count <= 2 ? 3L : 10L) <= values;
  }

  private void keepFirst(int reading, Cell cell) {
    Cell known = firsts[reading];
    if (known == null || cell.compareTo(known) < 0) {
      firsts[reading] = cell;
    }
  }
}
