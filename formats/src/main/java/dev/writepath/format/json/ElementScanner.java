package dev.writepath.format.json;

import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.lines.InputFile;
import dev.writepath.format.lines.InputOptions;
import dev.writepath.format.lines.LineCounter;
import dev.writepath.format.lines.MalformedRow;
import dev.writepath.format.value.Utf8;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;

/**
 * Cuts a file into the values at its top level, or in an array at its top level, by following
 * brackets, quotes and comments. Each is a range of {@link #bytes}, and only one is held in memory.
 *
 * <p>Whether a value is JSON is for a parser to say. Damage that hides where the next value begins
 * is a {@link WriteException}, because reading on could take parts of a row for rows.
 */
final class ElementScanner {
  static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private static final int END = -1;
  private static final String CUT_SHORT = " If it was cut short, fetch it again.";

  /** What came last, outside any value. */
  private enum After {
    TOP_LEVEL,
    ARRAY_START,
    ELEMENT,
    COMMA
  }

  private final InputFile file;
  private final InputStream input;
  private final int maxLength;
  private final boolean hasComments;
  private final boolean hasSingleQuotes;
  private final boolean hasBreaksInStrings;
  private final LineCounter lines = new LineCounter();

  /** For each open bracket, whether it is a brace. */
  private final BitSet braces = new BitSet();

  private byte[] bytes;
  private int limit;
  private int start;
  private int at;

  /** Where in the text {@link #bytes} begins. */
  private long offset;

  /** How much of {@link #bytes} is counted in {@link #lines}. */
  private int counted;

  private After after = After.TOP_LEVEL;
  private long element;

  ElementScanner(InputFile file, JsonInputOptions options) throws IOException {
    this.file = file;
    input = file.from(0);
    maxLength = options.maxRecordSize();
    hasComments = options.allowed().contains(Leniency.COMMENTS);
    hasSingleQuotes = options.allowed().contains(Leniency.SINGLE_QUOTES);
    hasBreaksInStrings = options.allowed().contains(Leniency.CONTROL_CHARACTERS);
    bytes = new byte[InputFile.bufferSize(file.length())];
    skipByteOrderMark();
  }

  /** The first byte of what comes next, past space and comments, or -1 at the end. */
  private int upcoming() throws IOException {
    while (true) {
      start = at;
      int next = peek();
      if (next == '/' && hasComments) {
        at++;
        skipComment();
      } else if (isSpace(next)) {
        at++;
      } else {
        return next;
      }
    }
  }

  /** Moves to the next value, if there is one. */
  boolean next() throws IOException {
    for (int next = upcoming(); next != END; next = upcoming()) {
      if (!takePunctuation(next)) {
        scanValue(next);
        return true;
      }
    }
    if (after != After.TOP_LEVEL) {
      throw damaged("the file ends before its array is closed." + CUT_SHORT);
    }
    return false;
  }

  /** The next call of {@link #next} may replace the array. */
  byte[] bytes() {
    return bytes;
  }

  int start() {
    return start;
  }

  int end() {
    return at;
  }

  /** The line of {@link #start}, as an editor counts. */
  long line() {
    lines.add(bytes, counted, start);
    counted = start;
    return lines.breaks() + 1;
  }

  /** The line of an index within the value. */
  private long lineAt(int index) {
    LineCounter inValue = new LineCounter();
    inValue.add(bytes, start, index);
    return line() + inValue.breaks();
  }

  /** Names an index within the value. A whole array may be on one line, so elements are counted. */
  String place(int index) {
    long line = lineAt(index);
    if (after != After.ELEMENT || at == start) {
      return line == line()
          ? "line " + line
          : "line %d (in the row that starts on line %d)".formatted(line, line());
    }
    return line == line()
        ? "line %d (in element %d of the array)".formatted(line, element)
        : "line %d (in element %d of the array, which starts on line %d)"
            .formatted(line, element, line());
  }

  long bytesRead() {
    return file.bytesRead(offset + at);
  }

  /** Steps over a bracket or comma of the outer array. False where a value begins. */
  private boolean takePunctuation(int next) {
    if (next == '[' && after == After.TOP_LEVEL) {
      after = After.ARRAY_START;
      element = 0;
    } else if (next == ']' && (after == After.ARRAY_START || after == After.ELEMENT)) {
      after = After.TOP_LEVEL;
    } else if (next == ',' && after == After.ELEMENT) {
      after = After.COMMA;
    } else if (after == After.ELEMENT) {
      throw unexpected("a comma or the end of the array");
    } else if (next == ',' || next == ']' || next == '}') {
      throw unexpected("an object");
    } else {
      return false;
    }
    at++;
    return true;
  }

  private void scanValue(int first) throws IOException {
    if (after != After.TOP_LEVEL) {
      after = After.ELEMENT;
      element++;
    }
    if (first == '{' || first == '[') {
      scanNested();
    } else if (isQuote(first)) {
      scanString(take());
    } else {
      scanWord();
    }
    requireWithinLimit();
  }

  private void scanNested() throws IOException {
    int depth = 0;
    do {
      int next = take();
      if (isQuote(next)) {
        scanString(next);
      } else if (next == '{' || next == '[') {
        braces.set(depth++, next == '{');
      } else if (next == '}' || next == ']') {
        if (braces.get(--depth) != (next == '}')) {
          throw damaged(
              "'%c' closes a bracket of the other kind. Correct the brackets.".formatted(next));
        }
      } else if (next == '/' && hasComments) {
        skipComment();
      }
    } while (depth > 0);
  }

  private void scanString(int quote) throws IOException {
    for (int next = take(); next != quote; next = take()) {
      if (next == '\\') {
        take();
      } else if (isLineEnd(next) && !hasBreaksInStrings) {
        at--;
        throw damaged(
            "the line ends inside a string. Close the quote, or keep such line breaks with"
                + " --input-option allowUnquotedControlChars=true.");
      }
    }
  }

  private void scanWord() throws IOException {
    int next;
    do {
      at++;
      next = peek();
    } while (next != END && !isSpace(next) && ",[]{}\"/".indexOf(next) < 0);
  }

  /** Starts behind the first slash. */
  private void skipComment() throws IOException {
    int kind = take();
    if (kind == '/') {
      while (peek() != END && !isLineEnd(peek())) {
        at++;
      }
    } else if (kind == '*') {
      int previous = take();
      for (int next = take(); previous != '*' || next != '/'; next = take()) {
        previous = next;
      }
    } else {
      at--;
      throw damaged("a slash begins no comment. Remove it.");
    }
  }

  private void skipByteOrderMark() throws IOException {
    for (byte expected : BYTE_ORDER_MARK) {
      if (peek() != Byte.toUnsignedInt(expected)) {
        at = 0;
        return;
      }
      at++;
    }
  }

  private int take() throws IOException {
    if (at == limit && !refill()) {
      throw damaged(
          "the file ends inside %s.%s".formatted(Excerpt.of(bytes, start, at), CUT_SHORT));
    }
    return bytes[at++] & 0xFF;
  }

  private int peek() throws IOException {
    return at < limit || refill() ? bytes[at] & 0xFF : END;
  }

  /** Drops the bytes before {@link #start} and reads on, in a larger array if that frees none. */
  private boolean refill() throws IOException {
    requireWithinLimit();
    lines.add(bytes, counted, start);
    int kept = limit - start;
    byte[] old = bytes;
    if (kept == bytes.length) {
      bytes = new byte[(int) Math.min(2L * kept, maxLength + 1L)];
    }
    System.arraycopy(old, start, bytes, 0, kept);
    offset += start;
    start = 0;
    counted = 0;
    at = kept;
    limit = kept + input.readNBytes(bytes, kept, bytes.length - kept);
    return limit > kept;
  }

  private void requireWithinLimit() {
    if (at - start > maxLength) {
      throw damaged(
          start,
          "the row %s passes the limit of %d bytes. Check its brackets, or raise --input-option %s."
              .formatted(
                  Excerpt.of(bytes, start, at), maxLength, InputOptions.MAX_RECORD_SIZE.key()));
    }
  }

  private boolean isQuote(int character) {
    return character == '"' || (character == '\'' && hasSingleQuotes);
  }

  private static boolean isSpace(int character) {
    return character == ' ' || character == '\t' || isLineEnd(character);
  }

  private static boolean isLineEnd(int character) {
    return character == '\n' || character == '\r';
  }

  private WriteException unexpected(String wanted) {
    return damaged(
        "%s stands where %s must. Correct the file there."
            .formatted(Excerpt.of(bytes, at, limit), wanted));
  }

  private WriteException damaged(String problem) {
    return damaged(at, problem);
  }

  private WriteException damaged(int index, String problem) {
    // In Shift_JIS or GBK, half of a character may be the byte of a backslash or a bracket.
    int end = Math.min(limit, at + 1);
    while (end < limit && bytes[end] < 0) {
      end++;
    }
    String cause =
        end == limit || Utf8.isValid(bytes, start, end)
            ? problem
            : Excerpt.of(bytes, start, end) + " " + file.encoding().complaint();
    return new MalformedRow(file.path(), place(index), "", cause).toException();
  }
}
