package dev.writepath.format.parquet.page;

import org.jspecify.annotations.Nullable;

/**
 * The dictionary of one column chunk.
 *
 * <p>It is given up for the rest of the chunk when it does not make the first page smaller, or when
 * it outgrows its limit. Pages already encoded keep the entries that they use.
 */
final class DictionaryEncoder {
  /** So many values with next to no repeats show early that a dictionary will not pay. */
  private static final int SAMPLE_SIZE = 4096;

  private static final int SAMPLE_MIN_REPEATS = 32;

  /** A chunk of one page has no later pages to repay its dictionary, so a shorter look will do. */
  private static final int ONLY_PAGE_SAMPLE_SIZE = 1024;

  /** Bounds what a chunk of a few rows pays for following a large one. */
  private static final int MOST_EXPECTED = 10_000;

  private final ValueList entries;
  private final int maxBytes;
  private int[] ids = new int[0];

  /** Null once the dictionary is given up. */
  private @Nullable KeyTable table;

  /** How many entries the first page came to, whether or not it kept them. */
  private int firstPageEntries;

  /** Whether all entries came with the page last written. */
  private boolean hasOnePage;

  /**
   * @param entries an empty list of the column's kind
   * @param maxBytes 0 never to use a dictionary
   */
  DictionaryEncoder(ValueList entries, int maxBytes) {
    this.entries = entries;
    this.maxBytes = maxBytes;
    restart();
  }

  /** Begins another chunk. It is likely to resemble the last, so its table starts at that size. */
  void restart() {
    entries.truncate(0);
    table = maxBytes == 0 ? null : new KeyTable(Math.min(firstPageEntries, MOST_EXPECTED));
  }

  /**
   * Writes a page's values as ids, or writes nothing and returns false if they must go plain.
   *
   * @param isLast whether the page ends the chunk
   */
  boolean tryWrite(ValueList values, boolean isLast, PageBuffer out) {
    int sizeBefore = entries.size();
    boolean first = sizeBefore == 0;
    // Leading pages of nulls say nothing about whether a dictionary pays.
    if (table == null || (first && values.size() == 0)) {
      return false;
    }
    if (ids.length < values.size()) {
      ids = new int[values.size()];
    }
    boolean pays =
        first ? lookUpFirstPage(values, isLast, table) : lookUp(values, 0, values.size(), table);
    if (first) {
      firstPageEntries = entries.size();
    }
    if (!pays) {
      entries.truncate(sizeBefore);
      table = null;
      ids = new int[0];
      return false;
    }
    hasOnePage = first;
    out.addByte(idWidth());
    RunLengthEncoder.write(ids, values.size(), idWidth(), out);
    return true;
  }

  /** One of each value of the page just written. May overwrite {@code values} to hold them. */
  ValueList withoutRepeats(ValueList values) {
    if (hasOnePage) {
      return entries;
    }
    boolean[] used = new boolean[entries.size()];
    for (int i = 0, count = values.size(); i < count; i++) {
      used[ids[i]] = true;
    }
    values.truncate(0);
    for (int id = 0; id < used.length; id++) {
      if (used[id]) {
        values.appendFrom(entries, id);
      }
    }
    return values;
  }

  /** What the dictionary page holds. Empty if no page uses it. */
  ValueList entries() {
    return entries;
  }

  long memoryBytes() {
    return entries.memoryBytes()
        + (long) ids.length * Integer.BYTES
        + (table == null ? 0 : table.memoryBytes());
  }

  private boolean lookUpFirstPage(ValueList values, boolean isLast, KeyTable keys) {
    boolean isLongAndAlone = isLast && values.size() > SAMPLE_SIZE;
    int sample = isLongAndAlone ? ONLY_PAGE_SAMPLE_SIZE : SAMPLE_SIZE;
    // A page in which half of the values are repeats shows over twice as many in its sample.
    int minRepeats = isLongAndAlone ? sample * sample / (3 * values.size()) : SAMPLE_MIN_REPEATS;
    int sampled = Math.min(values.size(), sample);
    return lookUp(values, 0, sampled, keys)
        && entries.size() <= sample - minRepeats
        && lookUp(values, sampled, values.size(), keys)
        && entries.plainBytes() + (long) values.size() * idWidth() / Byte.SIZE
            < values.plainBytes();
  }

  /** Fills a range of {@link #ids}, and returns whether the dictionary is within its limit. */
  private boolean lookUp(ValueList values, int from, int to, KeyTable keys) {
    values.identify(from, to, keys, entries, ids);
    return entries.plainBytes() <= maxBytes;
  }

  private int idWidth() {
    return Integer.SIZE - Integer.numberOfLeadingZeros(entries.size() - 1);
  }
}
