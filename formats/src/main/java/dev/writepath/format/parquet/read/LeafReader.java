package dev.writepath.format.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.writepath.format.parquet.read.DataPageReader.Page;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/**
 * Reads one leaf column a run of rows at a time, from row group to row group.
 *
 * <p>A leaf has an entry, with two levels, for each of its values and for each null or empty list
 * above it. The levels of the last run stay here, for the columns above the leaf to be built from.
 */
final class LeafReader {
  private static final int LOOK_AHEAD = 1024;

  /** Takes the values of a run of entries. */
  @FunctionalInterface
  interface Sink {
    /** The entries from {@code from} up to {@code to} have their values next in {@code values}. */
    void accept(PageValues values, int from, int to);
  }

  final ColumnDescriptor column;

  private int[] repetitions = {};
  private int[] definitions = {};
  private int entries;

  /**
   * A row ends only where the next begins, so repetition levels are decoded ahead of their turn.
   */
  private final int[] ahead;

  private int aheadAt;
  private int aheadEnd;

  private @Nullable DataPageReader pages;
  private @Nullable Page page;
  private int leftInPage;

  LeafReader(ColumnDescriptor column) {
    this.column = column;
    ahead = new int[isRepeated() ? LOOK_AHEAD : 0];
  }

  void open(DataPageReader chunk) {
    pages = chunk;
  }

  /** Reads the entries of the next {@code rows} rows, in place of the last ones. */
  void read(int rows, Sink sink) throws IOException {
    entries = 0;
    int unread = isRepeated() ? readRepeated(rows, sink) : readFlat(rows, sink);
    if (unread > 0) {
      throw damaged("has fewer rows than its row group");
    }
  }

  int entries() {
    return entries;
  }

  int[] repetitions() {
    return repetitions;
  }

  int[] definitions() {
    return definitions;
  }

  void checkExhausted() throws IOException {
    if (hasEntries()) {
      throw damaged("has more rows than its row group");
    }
  }

  ParquetDecodingException damaged(String problem) {
    return new ParquetDecodingException(
        "the column %s %s".formatted(String.join(".", column.getPath()), problem));
  }

  private boolean isRepeated() {
    return column.getMaxRepetitionLevel() > 0;
  }

  private int readFlat(int rows, Sink sink) throws IOException {
    while (entries < rows && hasEntries()) {
      take(Math.min(rows - entries, leftInPage), sink);
    }
    return rows - entries;
  }

  private int readRepeated(int rows, Sink sink) throws IOException {
    int unread = rows;
    while (hasEntries()) {
      if (aheadAt == aheadEnd) {
        aheadAt = 0;
        aheadEnd = Math.min(ahead.length, leftInPage);
        requireNonNull(page).repetitions().read(ahead, 0, aheadEnd);
      }
      if (entries == 0 && ahead[aheadAt] != 0) {
        throw damaged("begins in the middle of a row");
      }
      int end = aheadAt;
      while (end < aheadEnd && (unread > 0 || ahead[end] != 0)) {
        unread -= ahead[end++] == 0 ? 1 : 0;
      }
      int count = end - aheadAt;
      take(count, sink);
      System.arraycopy(ahead, aheadAt, repetitions, entries - count, count);
      aheadAt = end;
      if (end < aheadEnd) {
        break;
      }
    }
    return unread;
  }

  /** Adds entries of the open page. */
  private void take(int count, Sink sink) {
    int from = entries;
    entries = Math.addExact(from, count);
    if (entries > definitions.length) {
      definitions = Arrays.copyOf(definitions, Math.max(entries, 2 * from));
      repetitions = Arrays.copyOf(repetitions, definitions.length);
    }
    leftInPage -= count;
    requireNonNull(page).definitions().read(definitions, from, entries);
    sink.accept(page.values(), from, entries);
  }

  private boolean hasEntries() throws IOException {
    while (leftInPage == 0 && pages != null) {
      page = pages.next();
      if (page == null) {
        pages = null;
      } else {
        leftInPage = page.entries();
      }
    }
    return leftInPage > 0;
  }
}
