package dev.writepath.format.csv.scan;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.csv.dialect.CsvDialect;
import dev.writepath.format.lines.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Cuts a stream into records, a run at a time. Skips a byte order mark, empty lines and comments.
 *
 * <p>Malformed text is a {@link Defect} of its record, never an exception, and the caller decides
 * what follows from it. Used by one thread.
 */
public final class CsvTokenizer {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  /** Two characters of four bytes. */
  private static final int LONGEST_LINE_END = 8;

  private final CsvDialect dialect;
  private final int bufferSize;
  private final InputWindow window;
  private final CsvRecords records;
  private final RecordScanner scanner;

  /** Where in the window the next line starts. */
  private int at;

  private boolean isStuck;

  /**
   * @param offset where {@code input} stands in its file, which is at the start of a record
   * @param bufferSize how much to read at once; a larger record gets the room that it needs
   */
  public CsvTokenizer(InputStream input, long offset, CsvDialect dialect, int bufferSize)
      throws IOException {
    this.dialect = dialect;
    this.bufferSize = bufferSize;
    window = new InputWindow(input, offset, dialect);
    records = new CsvRecords(window, dialect);
    scanner = new RecordScanner(window, records, dialect);
    int markLength = BYTE_ORDER_MARK.length;
    window.slide(0, Math.max(bufferSize, markLength));
    if (offset == 0
        && Arrays.equals(BYTE_ORDER_MARK, 0, markLength, window.bytes(), 0, markLength)) {
      at = markLength;
    }
  }

  /** A tokenizer at {@code offset}, with a buffer that suits reading up to about {@code stop}. */
  public static CsvTokenizer at(InputFile file, long offset, long stop, CsvDialect dialect)
      throws IOException {
    return new CsvTokenizer(
        file.from(offset), offset, dialect, InputFile.bufferSize(stop - offset));
  }

  /** The records of the last call to {@link #next}, valid until the next. */
  public CsvRecords records() {
    return records;
  }

  /** Where in the file the next line starts. */
  public long position() {
    return window.offsetOf(at);
  }

  /**
   * Reads up to {@code maxRecords} of the records that start before the offset {@code stop}.
   *
   * @return false if there are no more
   */
  public boolean next(long stop, int maxRecords) throws IOException {
    records.clear();
    while (!isStuck && position() < stop && !(at == window.limit() && window.reachesEnd())) {
      boolean needsInput = scanLines(stop, maxRecords);
      if (records.size() > 0) {
        return true;
      }
      if (needsInput) {
        readMore();
      }
    }
    return false;
  }

  /**
   * Passes over the records that start before the offset {@code stop}.
   *
   * @return false if one of them has no end
   */
  public boolean skipTo(long stop) throws IOException {
    boolean hasMore = true;
    while (hasMore) {
      hasMore = next(stop, ColumnBatch.TARGET_ROWS);
    }
    return !isStuck;
  }

  /** Scans lines until the run is complete, and returns whether the window ran out first. */
  private boolean scanLines(long stop, int maxRecords) {
    int end = at + (int) Math.min(stop - position(), bufferSize);
    while (at < end && records.size() < maxRecords && !records.hasDefect()) {
      if (!scanLine()) {
        return true;
      }
    }
    return false;
  }

  /** Scans one line, unless the window holds too little of it. */
  private boolean scanLine() {
    if (at == window.limit()) {
      return false;
    }
    int emptyLine = scanner.lineEndLength(at);
    if (emptyLine > 0 && dialect.skipsEmptyLines) {
      at += emptyLine;
      return true;
    }
    boolean isComment = window.bytes()[at] == dialect.comment;
    int end = isComment ? scanner.scanComment(at) : scanner.scanRecord(at);
    boolean isCutShort = end == window.limit() && !window.reachesEnd();
    if (isCutShort && end - at < largestWindow()) {
      records.dropRecord();
      return false;
    }
    if (end - at > dialect.maxRecordSize) {
      records.flag(Defect.RECORD_TOO_LARGE);
    }
    endLine(end, isComment);
    return true;
  }

  private void endLine(int end, boolean isComment) {
    if (isComment && !records.hasDefect()) {
      records.dropRecord();
    } else {
      records.endRecord(at, end);
      Defect defect = records.defect(records.size() - 1);
      isStuck = defect != null && defect.endsInput();
    }
    at = end + scanner.lineEndLength(end);
  }

  /** Doubles what there is of a long record, so that scanning it anew stays linear in all. */
  private void readMore() throws IOException {
    if (!window.reachesEnd()) {
      int kept = window.limit() - at;
      window.slide(at, Math.max(bufferSize, Math.min(2 * kept, largestWindow())));
      at = 0;
    }
  }

  private int largestWindow() {
    return dialect.maxRecordSize + LONGEST_LINE_END;
  }
}
