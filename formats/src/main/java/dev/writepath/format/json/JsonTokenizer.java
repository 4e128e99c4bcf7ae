package dev.writepath.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.value.Digits;
import dev.writepath.format.value.Swar;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The grammar of one JSON value in UTF-8: RFC 8259, and what the options allow besides.
 *
 * <p>It takes the texts that Jackson, Spark's parser, takes. Unlike Jackson it decodes nothing, so
 * a value goes from the file's bytes straight to its column's parser. Used by one thread.
 */
final class JsonTokenizer {
  /** The text is not JSON. The tokens before the fault are kept. */
  static final class SyntaxError extends Refusal {
    private static final long serialVersionUID = 1L;

    enum Kind {
      INVALID,
      CUT_SHORT,
      TOO_DEEP
    }

    final Kind kind;

    /** Where in the bytes the fault is. */
    final int index;

    SyntaxError(Kind kind, int index, String detail) {
      super(detail);
      this.kind = kind;
      this.index = index;
    }
  }

  private static final long ONES = Swar.repeat(1);
  private static final long SPACES = Swar.repeat(' ');
  private static final long BACKSLASHES = Swar.repeat('\\');

  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final List<byte[]> NON_FINITE =
      Stream.of("NaN", "Infinity", "+Infinity", "-Infinity", "+INF", "-INF")
          .map(name -> name.getBytes(UTF_8))
          .toList();

  private final Set<Leniency> allowed;
  private final int maxDepth;
  private final JsonTokens tokens = new JsonTokens();

  /** For each open object or array, the bracket that closes it. */
  private byte[] closers = new byte[16];

  private byte[] bytes = {};
  private int end;

  JsonTokenizer(JsonInputOptions options) {
    allowed = options.allowed();
    maxDepth = options.maxNestingDepth();
  }

  JsonTokens tokens() {
    return tokens;
  }

  /**
   * Replaces the tokens with those of the first value in a range. There are none if it is blank.
   *
   * @return where the value ends
   */
  int tokenize(byte[] text, int from, int to) throws SyntaxError {
    bytes = text;
    end = to;
    tokens.clear(text);
    int at = skipSpace(from);
    if (at == to) {
      return at;
    }
    int depth = 0;
    while (true) {
      byte first = text[at];
      if (first == '{' || first == '[') {
        open(first, at, depth++);
        at = nextToken(at + 1);
        if (text[at] != closers[depth - 1]) {
          at = first == '{' ? scanKey(at) : at;
          continue;
        }
      } else if (depth == 0) {
        return scanScalar(at);
      } else {
        at = nextToken(scanScalar(at));
      }
      while (text[at] != ',') {
        close(closers[--depth], at);
        if (depth == 0) {
          return at + 1;
        }
        at = nextToken(at + 1);
      }
      at = nextToken(at + 1);
      at = closers[depth - 1] == '}' ? scanKey(at) : at;
    }
  }

  /** The first index from {@code from} on that is no space or comment, in the last range. */
  int skipSpace(int from) throws SyntaxError {
    int at = from;
    while (at < end) {
      byte next = bytes[at];
      if (next == '/' && allowed.contains(Leniency.COMMENTS)) {
        at = skipComment(at);
      } else if (next == ' ' || next == '\t' || isLineEnd(next)) {
        at++;
      } else {
        break;
      }
    }
    return at;
  }

  /** As {@link #skipSpace}, where a token must follow. */
  private int nextToken(int from) throws SyntaxError {
    if (from < end && bytes[from] > ' ' && bytes[from] != '/') {
      return from;
    }
    return requireMore(skipSpace(from));
  }

  private int skipComment(int slash) throws SyntaxError {
    byte kind = bytes[requireMore(slash + 1)];
    int at = slash + 2;
    if (kind == '/') {
      while (at < end && !isLineEnd(bytes[at])) {
        at++;
      }
      return at;
    }
    if (kind != '*') {
      throw unexpected(slash + 1, "the rest of a comment's start");
    }
    while (bytes[requireMore(at + 1)] != '/' || bytes[at] != '*') {
      at++;
    }
    return at + 2;
  }

  private void open(byte bracket, int at, int depth) throws SyntaxError {
    if (depth == maxDepth) {
      throw new SyntaxError(SyntaxError.Kind.TOO_DEEP, at, "");
    }
    if (depth == closers.length) {
      closers = Arrays.copyOf(closers, 2 * depth);
    }
    closers[depth] = (byte) (bracket == '{' ? '}' : ']');
    tokens.add(bracket == '{' ? JsonToken.START_OBJECT : JsonToken.START_ARRAY, at, at + 1, false);
  }

  private void close(byte closer, int at) throws SyntaxError {
    if (bytes[at] != closer) {
      throw unexpected(at, "a comma or '" + (char) closer + "'");
    }
    tokens.add(closer == '}' ? JsonToken.END_OBJECT : JsonToken.END_ARRAY, at, at + 1, false);
  }

  /** Takes a key and its colon, and returns where the value begins. */
  private int scanKey(int at) throws SyntaxError {
    int colon = nextToken(isQuote(bytes[at]) ? scanString(at, JsonToken.KEY) : scanBareKey(at));
    if (bytes[colon] != ':') {
      throw unexpected(colon, "a colon");
    }
    return nextToken(colon + 1);
  }

  private int scanBareKey(int from) throws SyntaxError {
    int at = from;
    while (at < end && allowed.contains(Leniency.UNQUOTED_KEYS) && isOfBareKey(bytes[at])) {
      at++;
    }
    if (at == from) {
      throw unexpected(at, "a key in quotes");
    }
    tokens.add(JsonToken.KEY, from, at, false);
    return at;
  }

  private int scanScalar(int at) throws SyntaxError {
    byte first = bytes[at];
    if (isQuote(first)) {
      return scanString(at, JsonToken.STRING);
    }
    int digits = first == '-' ? requireMore(at + 1) : at;
    if (Digits.isDigit(bytes[digits])) {
      return scanNumber(at, digits);
    }
    byte[] word = first == 't' ? TRUE : first == 'f' ? FALSE : NULL;
    return holds(word, at)
        ? add(first == 'n' ? JsonToken.NULL : JsonToken.BOOLEAN, at, word)
        : scanNonFinite(at);
  }

  private int scanNonFinite(int at) throws SyntaxError {
    for (byte[] name : NON_FINITE) {
      if (holds(name, at) && allowed.contains(Leniency.NON_FINITE_NUMBERS)) {
        return add(JsonToken.FRACTION, at, name);
      }
    }
    throw unexpected(at, "a value");
  }

  private int scanNumber(int start, int digits) throws SyntaxError {
    int point = skipDigits(digits);
    boolean hasLeadingZero = bytes[digits] == '0' && point > digits + 1;
    if (hasLeadingZero && !allowed.contains(Leniency.LEADING_ZEROS)) {
      throw new SyntaxError(SyntaxError.Kind.INVALID, digits, "A number has a leading zero");
    }
    int at = point < end && bytes[point] == '.' ? skipDigits(point + 1) : point;
    if (at < end && (bytes[at] == 'e' || bytes[at] == 'E')) {
      at = skipDigits(Digits.skipSign(bytes, at + 1, end));
    }
    tokens.add(at == point ? JsonToken.INTEGER : JsonToken.FRACTION, start, at, hasLeadingZero);
    return at;
  }

  /** Passes one digit or more. Reading a word at once saves a branch that cannot be predicted. */
  private int skipDigits(int from) throws SyntaxError {
    int at = from;
    long others = 0;
    while (others == 0 && at <= bytes.length - Long.BYTES && at < end) {
      others = Swar.aboveNine(Swar.get(bytes, at) ^ Swar.ZEROS);
      at += Long.numberOfTrailingZeros(others) >>> 3;
    }
    at = Math.min(others == 0 ? Digits.skipDigits(bytes, at, end) : at, end);
    if (at == from) {
      throw unexpected(requireMore(at), "a digit");
    }
    return at;
  }

  private int scanString(int opening, JsonToken kind) throws SyntaxError {
    byte quote = bytes[opening];
    int at = skipPlainWords(opening + 1, quote);
    boolean hasEscapes = false;
    while (bytes[requireMore(at)] != quote) {
      hasEscapes |= bytes[at] == '\\';
      at = skipPlainWords(skipCharacter(at), quote);
    }
    tokens.add(kind, opening + 1, at, hasEscapes);
    return at + 1;
  }

  /** Stops at or before the first quote, backslash or control character. */
  private int skipPlainWords(int from, byte quote) {
    long quotes = Swar.repeat(quote);
    int at = from;
    for (; at < end && at <= bytes.length - Long.BYTES; at += Long.BYTES) {
      long word = Swar.get(bytes, at);
      // A subtraction borrows at a byte that is sought. Only the first borrow can be trusted.
      long borrows = ((word ^ quotes) - ONES) | ((word ^ BACKSLASHES) - ONES) | (word - SPACES);
      long marks = borrows & ~word & Swar.HIGH_BITS;
      if (marks != 0) {
        return at + (Long.numberOfTrailingZeros(marks) >>> 3);
      }
    }
    return at;
  }

  /** Passes one byte or escape of a string. */
  private int skipCharacter(int at) throws SyntaxError {
    if (bytes[at] != '\\') {
      if (bytes[at] >= 0 && bytes[at] < ' ' && !allowed.contains(Leniency.CONTROL_CHARACTERS)) {
        throw new SyntaxError(
            SyntaxError.Kind.INVALID,
            at,
            "A string has the control character U+%04X, which must be escaped"
                .formatted(bytes[at]));
      }
      return at + 1;
    }
    byte escaped = bytes[requireMore(at + 1)];
    if (escaped == 'u') {
      for (int digit = at + 2; digit < at + 6; digit++) {
        if (!HexFormat.isHexDigit(bytes[requireMore(digit)])) {
          throw unexpected(digit, "a hex digit");
        }
      }
      return at + 6;
    }
    if ("\\/bfnrt".indexOf(escaped) < 0
        && !isQuote(escaped)
        && !allowed.contains(Leniency.ANY_ESCAPE)) {
      throw unexpected(at + 1, "the rest of an escape");
    }
    return at + 2;
  }

  private int add(JsonToken kind, int at, byte[] word) {
    tokens.add(kind, at, at + word.length, false);
    return at + word.length;
  }

  private boolean holds(byte[] word, int at) {
    boolean holds = word.length <= end - at;
    for (int i = 0; holds && i < word.length; i++) {
      holds = bytes[at + i] == word[i];
    }
    return holds;
  }

  private boolean isQuote(byte character) {
    return character == '"' || (character == '\'' && allowed.contains(Leniency.SINGLE_QUOTES));
  }

  private static boolean isLineEnd(byte character) {
    return character == '\n' || character == '\r';
  }

  private static boolean isOfBareKey(byte character) {
    return character < 0
        || Character.isLetterOrDigit(character)
        || "_$@#*+-".indexOf(character) >= 0;
  }

  private int requireMore(int at) throws SyntaxError {
    if (at >= end) {
      throw new SyntaxError(SyntaxError.Kind.CUT_SHORT, end, "");
    }
    return at;
  }

  private SyntaxError unexpected(int at, String wanted) {
    return new SyntaxError(
        SyntaxError.Kind.INVALID,
        at,
        "%s stands where %s must".formatted(Excerpt.of(bytes, at, end), wanted));
  }
}
