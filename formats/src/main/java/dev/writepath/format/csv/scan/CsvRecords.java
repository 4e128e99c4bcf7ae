package dev.writepath.format.csv.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.csv.dialect.CsvDialect;
import dev.writepath.format.value.Utf8;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A run of records of any widths, each field a range of {@link #bytes} without its quotes.
 *
 * <p>Fields are numbered through the whole run. Only the last record can have a {@link #defect}.
 */
public final class CsvRecords {
  private static final int FIRST_CAPACITY = 64;

  private final InputWindow window;
  private final CsvDialect dialect;

  private int[] bounds = new int[FIRST_CAPACITY];

  private int[] firstFields = new int[FIRST_CAPACITY + 1];
  private int[] starts = new int[FIRST_CAPACITY];
  private int[] ends = new int[FIRST_CAPACITY];
  private int fields;
  private int size;
  private @Nullable Defect defect;
  private int defectPosition;

  CsvRecords(InputWindow window, CsvDialect dialect) {
    this.window = window;
    this.dialect = dialect;
  }

  public int size() {
    return size;
  }

  public byte[] bytes() {
    return window.bytes();
  }

  /** When true, every field is ASCII. */
  public boolean isAscii() {
    return window.isAscii();
  }

  /** When true, every field is UTF-8. There must be a record. */
  public boolean isUtf8() {
    return isAscii() || Utf8.isValid(bytes(), starts[0], ends[size - 1]);
  }

  /** Where in the file a record starts. */
  public long offset(int record) {
    return window.offsetOf(starts[record]);
  }

  /** How many bytes a record takes in the file, without its line end. */
  public int length(int record) {
    return ends[record] - starts[record];
  }

  /** A record as the file has it. */
  public byte[] raw(int record) {
    return Arrays.copyOfRange(bytes(), starts[record], ends[record]);
  }

  public int firstField(int record) {
    return firstFields[record];
  }

  public int width(int record) {
    return firstFields[record + 1] - firstFields[record];
  }

  public int start(int field) {
    return bounds[2 * field];
  }

  public int end(int field) {
    return bounds[2 * field + 1];
  }

  /** The start and end of each field in turn, for tight loops. */
  public int[] bounds() {
    return bounds;
  }

  public boolean isQuoted(int field) {
    return start(field) > 0 && bytes()[start(field) - 1] == dialect.quote;
  }

  public String text(int field) {
    return new String(bytes(), start(field), end(field) - start(field), UTF_8);
  }

  public List<String> texts(int record) {
    return IntStream.range(firstFields[record], firstFields[record + 1])
        .mapToObj(this::text)
        .toList();
  }

  /** Whether a record has nothing but delimiters and white space. */
  public boolean isEmptyRow(int record) {
    for (int field = firstFields[record]; field < firstFields[record + 1]; field++) {
      for (int at = start(field); at < end(field); at++) {
        if (!Character.isWhitespace(bytes()[at])) {
          return false;
        }
      }
      if (isQuoted(field)) {
        return false;
      }
    }
    return defect(record) == null;
  }

  /**
   * Whether a record may be several that cannot be told apart. A quote that is left open runs on to
   * the next value in quotes, whose text then follows what seems to be the closing quote.
   */
  public boolean mayHideRows(int record) {
    Defect found = defect(record);
    if (found != Defect.TEXT_AFTER_QUOTE) {
      return found != null && found.endsInput();
    }
    String text = text(firstField(record) + Math.min(defectPosition, width(record) - 1));
    return dialect.lineSeparator.length > 0
        ? text.contains(new String(dialect.lineSeparator, UTF_8))
        : text.contains("\n") || text.contains("\r");
  }

  /** Whether a record is a line of nothing but white space. */
  public boolean isBlank(int record) {
    return width(record) == 1 && isEmptyRow(record);
  }

  public @Nullable Defect defect(int record) {
    return record == size - 1 ? defect : null;
  }

  /** Which of its record's fields has the defect, counting from 0. */
  public int defectPosition() {
    return defectPosition;
  }

  // The methods below are for the tokenizer, which adds fields and then ends or drops their record.

  void clear() {
    size = 0;
    dropRecord();
  }

  void addField(int start, int end) {
    if (2 * fields == bounds.length) {
      makeRoom();
    }
    bounds[2 * fields] = start;
    bounds[2 * fields + 1] = end;
    fields++;
  }

  /**
   * Adds fields for as long as the next mark is {@code delimiter}, as it is for most. It may stop
   * sooner.
   *
   * @return where the next field starts
   */
  int addPlainFields(int from, int delimiter) {
    byte[] bytes = window.bytes();
    int[] bounds = this.bounds;
    int next = 2 * fields;
    int start = from;
    int base = from;
    long marks = window.marksFrom(base);
    while (marks != 0 && next < bounds.length - 1) {
      int end = base + Long.numberOfTrailingZeros(marks);
      if (bytes[end] != delimiter) {
        break;
      }
      bounds[next++] = start;
      bounds[next++] = end;
      start = end + 1;
      marks &= marks - 1;
      if (marks == 0) {
        base = start;
        marks = window.marksFrom(base);
      }
    }
    fields = next >> 1;
    return start;
  }

  /** Blames the field last added. A record keeps its first defect, unless a graver one follows. */
  void flag(Defect found) {
    if (defect == null || found.endsInput()) {
      defect = found;
      defectPosition = fields - firstFields[size] - 1;
    }
  }

  boolean hasDefect() {
    return defect != null;
  }

  void endRecord(int start, int end) {
    if (fields - firstFields[size] > dialect.maxColumns) {
      flag(Defect.TOO_MANY_COLUMNS);
    }
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, size * 2);
      ends = Arrays.copyOf(ends, size * 2);
      firstFields = Arrays.copyOf(firstFields, size * 2 + 1);
    }
    ends[size] = end;
    starts[size++] = start;
    firstFields[size] = fields;
  }

  void dropRecord() {
    fields = firstFields[size];
    defect = null;
  }

  private void makeRoom() {
    if (fields - firstFields[size] > dialect.maxColumns + 1L) {
      // A line of nothing but delimiters would otherwise take eight times its size.
      fields--;
    } else {
      bounds = Arrays.copyOf(bounds, bounds.length * 2);
    }
  }
}
