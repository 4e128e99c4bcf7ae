package dev.writepath.format.csv.write;

import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.Utf8;
import dev.writepath.format.value.ValueLoss;
import java.util.Arrays;

/**
 * Trims, quotes and escapes fields the way Spark's CSV library, univocity, does. Works on UTF-8,
 * where no character's bytes occur within another's.
 */
final class CsvFieldPrinter {
  private final CsvWriteOptions options;
  private final TextBuffer out;
  private final byte[][] needQuotes;

  /** By byte: whether something that is quoted or escaped starts with it. */
  private final boolean[] notable = new boolean[256];

  /** Whether the options leave any field as it is. */
  private final boolean hasBareFields;

  private final boolean trimsLeading;
  private final boolean trimsTrailing;
  private final int width;
  private boolean startsFile = true;

  /**
   * @param width how many fields a record has
   * @param mayTrim false keeps the blanks around a field, whatever the options say
   */
  CsvFieldPrinter(CsvWriteOptions options, int width, boolean mayTrim, TextBuffer out) {
    this.width = width;
    this.options = options;
    this.out = out;
    trimsLeading = mayTrim && options.trimsLeading;
    trimsTrailing = mayTrim && options.trimsTrailing;
    hasBareFields = !options.quoteAll && !options.checksStandIns && options.delimiter.length == 1;
    needQuotes = options.needQuotes.toArray(byte[][]::new);
    for (byte[] mark : needQuotes) {
      notable[mark[0] & 0xFF] = true;
    }
    notable[options.quote[0] & 0xFF] = true;
    notable[options.escape[0] & 0xFF] = true;
  }

  /** Whether every field made of these characters alone is written as it is. */
  boolean leavesBare(String characters) {
    return hasBareFields
        && characters.chars().noneMatch(one -> notable[one] || one == options.comment[0]);
  }

  /** Whether {@link #print} is sure to make just the same of the text from {@code begin} on. */
  boolean isBare(int begin) {
    byte[] text = out.bytes();
    int end = out.size();
    if (!hasBareFields
        || startsFile
        || begin == end
        || isBlank(text[begin])
        || isBlank(text[end - 1])
        || text[begin] == options.comment[0]) {
      return false;
    }
    boolean hasNotable = false;
    for (int at = begin; at < end; at++) {
      hasNotable |= notable[text[at] & 0xFF];
    }
    return !hasNotable;
  }

  /** Hears that a field was written without it. */
  void leaveStartOfFile() {
    startsFile = false;
  }

  void printNull(int column) {
    if (options.nullAsText) {
      print(options.nullValue, options.nullValue.length, column);
    } else {
      printStandIn(options.nullValue, column);
    }
  }

  /** Prints the first {@code length} bytes of {@code text} as one field. */
  void print(byte[] text, int length, int column) {
    boolean trimsAll = options.trimsLeading || (options.lossless && options.trimsTrailing);
    if (length == 0 || (trimsAll && skipBlanks(text, length) == length)) {
      if (options.refusesEmptyStrings) {
        throw new ValueLoss(
            "an empty string needs quotes, and the option quote is empty. Give --option emptyValue.");
      }
      printStandIn(options.emptyValue, column);
    } else {
      printField(text, length, column, /* isValue= */ true);
    }
  }

  /**
   * @throws ValueLoss if a value would be written as null is, or as the empty string
   */
  void requireUnlikeStandIns(byte[] text, int length) {
    int start = start(text, length);
    int end = length;
    while (trimsTrailing && end > start && isBlank(text[end - 1])) {
      end--;
    }
    requireUnlike("nullValue", options.nullValue, text, start, end);
    requireUnlike("emptyValue", options.emptyValue, text, start, end);
  }

  /** Where the first character that is neither a space nor a control character is. */
  static int skipBlanks(byte[] text, int length) {
    int at = 0;
    while (at < length && isBlank(text[at])) {
      at++;
    }
    return at;
  }

  /** What stands for a null or an empty string may bring its own quotes. */
  private void printStandIn(byte[] text, int column) {
    if (hasOwnQuotes(text)) {
      startsFile = false;
      out.write(text);
    } else {
      printField(text, text.length, column, /* isValue= */ false);
    }
  }

  private boolean hasOwnQuotes(byte[] text) {
    int lastQuote = text.length - options.quote.length;
    return lastQuote > 0
        && holds(text, 0, text.length, options.quote)
        && holds(text, lastQuote, text.length, options.quote);
  }

  private void requireUnlike(String option, byte[] standIn, byte[] text, int start, int end) {
    if (end > start
        && Arrays.equals(standIn, 0, standIn.length, text, start, end)
        && !hasOwnQuotes(standIn)) {
      throw new ValueLoss(
          "the value %s is also the %s. Give --option %2$s a text that no value has."
              .formatted(Excerpt.of(text, start, end), option));
    }
  }

  private void printField(byte[] text, int length, int column, boolean isValue) {
    boolean quoted =
        options.quoteAll
            || needsQuotes(text, length, column)
            || (options.lossless && isMisreadBare(text, length, column));
    startsFile = false;
    if (quoted) {
      if (options.refusesQuoting) {
        throw new ValueLoss(
            "%s needs quotes, and the option quote is empty. Leave that option out."
                .formatted(Excerpt.of(text, 0, length)));
      }
      out.write(options.quote);
    }
    int begin = out.size();
    printContent(text, length, quoted);
    int end = trimmedEnd(begin);
    out.truncate(isValue && end == begin ? refillBlank(begin, quoted, column) : end);
    if (quoted) {
      out.write(options.quote);
    }
  }

  /**
   * Reproduces a fault of univocity's, met when only the end is trimmed and a value is all blank:
   * it appends the empty value to the blanks, and then cuts off as many characters as there were
   * blanks. Returns where the field ends.
   */
  private int refillBlank(int begin, boolean quoted, int column) {
    byte[] empty = options.emptyValue;
    int blanks = out.size() - begin;
    printContent(empty, empty.length, quoted || needsQuotes(empty, empty.length, column));
    if (empty.length == 0 || isBlank(empty[empty.length - 1])) {
      return trimmedEnd(begin);
    }
    int end = out.size();
    while (blanks > 0) {
      end--;
      boolean continuesCharacter = (out.bytes()[end] & 0xC0) == 0x80;
      blanks -= continuesCharacter ? 0 : 1;
    }
    return end;
  }

  private boolean needsQuotes(byte[] text, int length, int column) {
    int start = start(text, length);
    if (holds(text, start, length, options.quote)
        || (column == 0 && start < length && holds(text, 0, length, options.comment))) {
      return true;
    }
    for (int at = start; at < length; at++) {
      if (notable[text[at] & 0xFF]) {
        for (byte[] mark : needQuotes) {
          if (holds(text, at, length, mark)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Where Spark writes no quotes, and readers need them. */
  private boolean isMisreadBare(byte[] text, int length, int column) {
    if (width == 1 && options.quotesBlanks && length > 0 && skipBlanks(text, length) == length) {
      // Many readers skip a line of blanks.
      return true;
    }
    return (startsFile && Utf8.startsWithByteOrderMark(text, 0, length))
        || (options.delimiter.length > 1 && column < width - 1 && runsIntoDelimiter(text, length));
  }

  /** Whether a delimiter would be found too early, as {@code ||} is after {@code a|}. */
  private boolean runsIntoDelimiter(byte[] text, int length) {
    byte[] delimiter = options.delimiter;
    for (int part = 1; part < delimiter.length && part <= length; part++) {
      int rest = delimiter.length - part;
      if (Arrays.equals(text, length - part, length, delimiter, 0, part)
          && Arrays.equals(delimiter, 0, rest, delimiter, part, delimiter.length)) {
        return true;
      }
    }
    return false;
  }

  private void printContent(byte[] text, int length, boolean quoted) {
    int written = start(text, length);
    for (int at = written; quoted && at < length; at++) {
      if (notable[text[at] & 0xFF]) {
        out.write(text, written, at - written);
        written = at;
        if (text[at] == '\n') {
          out.write(options.quotedLineFeed);
          written++;
        } else if (holds(text, at, length, options.quote)) {
          out.write(options.escape);
        } else if (holds(text, at, length, options.escape)) {
          out.write(options.escapeEscape);
        }
      }
    }
    out.write(text, written, length - written);
  }

  private int start(byte[] text, int length) {
    return trimsLeading ? skipBlanks(text, length) : 0;
  }

  private int trimmedEnd(int begin) {
    int end = out.size();
    while (trimsTrailing && end > begin && isBlank(out.bytes()[end - 1])) {
      end--;
    }
    return end;
  }

  private static boolean isBlank(byte character) {
    return character >= 0 && character <= ' ';
  }

  private static boolean holds(byte[] text, int at, int length, byte[] mark) {
    return mark.length <= length - at
        && text[at] == mark[0]
        && Arrays.equals(text, at, at + mark.length, mark, 0, mark.length);
  }
}
