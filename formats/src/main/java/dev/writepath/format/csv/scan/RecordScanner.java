package dev.writepath.format.csv.scan;

import dev.writepath.format.csv.dialect.CsvDialect;
import java.util.Arrays;

/**
 * The grammar of one line: RFC 4180, in a dialect.
 *
 * <p>A quote opens a quoted field only at a field's start. Every text has a reading, malformed text
 * too, so that the bounds of the records never depend on who reads them.
 */
final class RecordScanner {
  private final InputWindow window;
  private final CsvRecords records;
  private final CsvDialect dialect;

  /** The delimiter, if it is one byte and a field is just what lies between two of them. */
  private final int plainDelimiter;

  RecordScanner(InputWindow window, CsvRecords records, CsvDialect dialect) {
    this.window = window;
    this.records = records;
    this.dialect = dialect;
    boolean isPlain =
        dialect.delimiter.length == 1
            && dialect.delimiter[0] != '\n'
            && !dialect.trimsLeading
            && !dialect.trimsTrailing;
    plainDelimiter = isPlain ? dialect.delimiter[0] : CsvDialect.NONE;
  }

  /** Adds the fields of the record at {@code start}, and returns its line end or the limit. */
  int scanRecord(int start) {
    int at = start;
    while (true) {
      at = records.addPlainFields(at, plainDelimiter);
      int end = scanField(at);
      if (!isDelimiter(end)) {
        return end;
      }
      at = end + dialect.delimiter.length;
    }
  }

  /** Adds the whole line at {@code start} as one field, and returns its line end or the limit. */
  int scanComment(int start) {
    int end = window.nextMark(start);
    while (end < window.limit() && lineEndLength(end) == 0) {
      end = window.nextMark(end + 1);
    }
    records.addField(start, end);
    return end;
  }

  /** The length of the line end at {@code at}, or 0 if there is none. */
  int lineEndLength(int at) {
    byte[] separator = dialect.lineSeparator;
    if (separator.length > 0) {
      return holds(separator, at) ? separator.length : 0;
    }
    byte character = window.bytes()[at];
    return (character == '\n' || character == '\r') && at < window.limit() ? 1 : 0;
  }

  private int scanField(int from) {
    int start = dialect.trimsLeading ? skipSpace(from) : from;
    if (window.bytes()[start] == dialect.quote && start < window.limit()) {
      return scanQuoted(start + 1);
    }
    int end = findFieldEnd(start);
    records.addField(start, dialect.trimsTrailing ? trimEnd(start, end) : end);
    return end;
  }

  private int scanQuoted(int start) {
    byte[] bytes = window.bytes();
    boolean hasEscapes = false;
    int at = window.nextMark(start);
    while (at < window.limit()) {
      if (isEscapePair(bytes, at, window.limit())) {
        hasEscapes = true;
        at++;
      } else if (bytes[at] == dialect.quote) {
        return closeQuoted(start, at, hasEscapes);
      }
      at = window.nextMark(at + 1);
    }
    records.addField(start, at);
    records.flag(Defect.UNCLOSED_QUOTE);
    return at;
  }

  private int closeQuoted(int start, int closingQuote, boolean hasEscapes) {
    int after = dialect.trimsTrailing ? skipSpace(closingQuote + 1) : closingQuote + 1;
    int end = findFieldEnd(after);
    if (end > after) {
      records.addField(start - 1, end);
      records.flag(Defect.TEXT_AFTER_QUOTE);
    } else if (hasEscapes) {
      addUnescaped(start, closingQuote);
    } else {
      records.addField(start, closingQuote);
    }
    return end;
  }

  /** Works on a copy, because a record that the window cuts short is scanned again. */
  private void addUnescaped(int start, int end) {
    int copy = window.reserve(end - start + 1);
    byte[] bytes = window.bytes();
    // A quote before a field is how the records know that it was quoted.
    bytes[copy++] = (byte) dialect.quote;
    int copyEnd = copy;
    int at = start;
    while (at < end) {
      if (isEscapePair(bytes, at, end)) {
        at++;
      }
      bytes[copyEnd++] = bytes[at++];
    }
    records.addField(copy, copyEnd);
  }

  private boolean isEscapePair(byte[] bytes, int at, int end) {
    byte first = bytes[at];
    return (first == dialect.quote || first == dialect.escape)
        && at + 1 < end
        && (bytes[at + 1] == dialect.quote || bytes[at + 1] == first);
  }

  private int findFieldEnd(int from) {
    int at = window.nextMark(from);
    while (!endsField(at)) {
      at = window.nextMark(at + 1);
    }
    return at;
  }

  private boolean endsField(int at) {
    return lineEndLength(at) > 0 || isDelimiter(at) || at == window.limit();
  }

  private boolean isDelimiter(int at) {
    return holds(dialect.delimiter, at);
  }

  private boolean holds(byte[] sequence, int at) {
    byte[] bytes = window.bytes();
    int end = at + sequence.length;
    return bytes[at] == sequence[0]
        && end <= window.limit()
        && (sequence.length == 1 || Arrays.equals(sequence, 0, sequence.length, bytes, at, end));
  }

  private int skipSpace(int from) {
    byte[] bytes = window.bytes();
    int at = from;
    while (isSpace(bytes[at]) && bytes[at] != dialect.quote && !endsField(at)) {
      at++;
    }
    return at;
  }

  private int trimEnd(int start, int end) {
    int at = end;
    while (at > start && isSpace(window.bytes()[at - 1])) {
      at--;
    }
    return at;
  }

  /** White space as Spark's CSV reader has it: the space and the control characters below it. */
  private static boolean isSpace(byte character) {
    return character >= 0 && character <= ' ';
  }
}
