package dev.writepath.format.csv;

import dev.writepath.format.value.TextBuffer;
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

  private final boolean trimsLeading;
  private final boolean trimsTrailing;

  /**
   * @param mayTrim false keeps the blanks around a field, whatever the options say
   */
  CsvFieldPrinter(CsvWriteOptions options, boolean mayTrim, TextBuffer out) {
    this.options = options;
    this.out = out;
    trimsLeading = mayTrim && options.trimsLeading;
    trimsTrailing = mayTrim && options.trimsTrailing;
    needQuotes = options.needQuotes.toArray(byte[][]::new);
    for (byte[] mark : needQuotes) {
      notable[mark[0] & 0xFF] = true;
    }
    notable[options.quote[0] & 0xFF] = true;
    notable[options.escape[0] & 0xFF] = true;
  }

  void printNull(boolean firstColumn) {
    if (options.nullAsText) {
      print(options.nullValue, options.nullValue.length, firstColumn);
    } else {
      printStandIn(options.nullValue, firstColumn);
    }
  }

  /** Prints the first {@code length} bytes of {@code text} as one field. */
  void print(byte[] text, int length, boolean firstColumn) {
    if (length == 0 || (options.trimsLeading && skipBlanks(text, length) == length)) {
      printStandIn(options.emptyValue, firstColumn);
    } else {
      printField(text, length, firstColumn, /* isValue= */ true);
    }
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
  private void printStandIn(byte[] text, boolean firstColumn) {
    int lastQuote = text.length - options.quote.length;
    if (lastQuote > 0
        && holds(text, 0, text.length, options.quote)
        && holds(text, lastQuote, text.length, options.quote)) {
      out.write(text);
    } else {
      printField(text, text.length, firstColumn, /* isValue= */ false);
    }
  }

  private void printField(byte[] text, int length, boolean firstColumn, boolean isValue) {
    boolean quoted = options.quoteAll || needsQuotes(text, length, firstColumn);
    if (quoted) {
      out.write(options.quote);
    }
    int begin = out.size();
    printContent(text, length, quoted);
    int end = trimmedEnd(begin);
    out.truncate(isValue && end == begin ? refillBlank(begin, quoted, firstColumn) : end);
    if (quoted) {
      out.write(options.quote);
    }
  }

  /**
   * Reproduces a fault of univocity's, met when only the end is trimmed and a value is all blank:
   * it appends the empty value to the blanks, and then cuts off as many characters as there were
   * blanks. Returns where the field ends.
   */
  private int refillBlank(int begin, boolean quoted, boolean firstColumn) {
    byte[] empty = options.emptyValue;
    int blanks = out.size() - begin;
    printContent(empty, empty.length, quoted || needsQuotes(empty, empty.length, firstColumn));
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

  private boolean needsQuotes(byte[] text, int length, boolean firstColumn) {
    int start = start(text, length);
    if (holds(text, start, length, options.quote)
        || (firstColumn && start < length && holds(text, 0, length, options.comment))) {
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
