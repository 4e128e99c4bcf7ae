package dev.writepath.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.value.Digits;
import dev.writepath.format.value.TextBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HexFormat;
import java.util.stream.Collectors;

/**
 * The tokens of one row, each a range of its bytes, with a cursor that can pass over them more than
 * once. A {@link JsonTokenizer} fills it again for each row.
 */
final class JsonTokens {
  private static final JsonToken[] KINDS = JsonToken.values();

  /** Set on a kind where the token's text is not the bytes as they stand. */
  private static final int RESPELT = 0x40;

  private static final int FIRST_CAPACITY = 64;

  private byte[] bytes = {};
  private byte[] kinds = new byte[FIRST_CAPACITY];

  /** The start and end of each token in turn. Those of a string or a key leave out its quotes. */
  private int[] bounds = new int[2 * FIRST_CAPACITY];

  private int size;
  private int current;
  private boolean hasEscapedKey;

  // The current token's text, once it is loaded.
  private int textStart;
  private int textEnd;
  private int loneSurrogate;
  private final TextBuffer respelt = new TextBuffer();

  void clear(byte[] row) {
    // Rows mostly share one array, and storing a reference costs more than comparing it.
    if (bytes != row) {
      bytes = row;
    }
    size = 0;
    current = -1;
    hasEscapedKey = false;
  }

  /**
   * @param isRespelt whether it is a string with escapes, or a number with leading zeros
   */
  void add(JsonToken kind, int start, int end, boolean isRespelt) {
    if (size == kinds.length) {
      kinds = Arrays.copyOf(kinds, 2 * size);
      bounds = Arrays.copyOf(bounds, Math.multiplyExact(4, size));
    }
    kinds[size] = (byte) (kind.ordinal() | (isRespelt ? RESPELT : 0));
    hasEscapedKey |= isRespelt && kind == JsonToken.KEY;
    bounds[2 * size] = start;
    bounds[2 * size + 1] = end;
    size++;
  }

  int size() {
    return size;
  }

  /** Puts the cursor on a token, and returns it. */
  JsonToken moveTo(int index) {
    current = index;
    return token();
  }

  JsonToken next() {
    return moveTo(current + 1);
  }

  JsonToken token() {
    return KINDS[kinds[current] & ~RESPELT];
  }

  /** Moves from the start of an object or an array to its end. Stays on any other token. */
  void skipChildren() {
    for (int depth = token().isStart() ? 1 : 0; depth > 0; ) {
      JsonToken token = next();
      depth += token.isStart() ? 1 : token.isEnd() ? -1 : 0;
    }
  }

  byte[] bytes() {
    return bytes;
  }

  /** Where in {@link #bytes} the current token begins. */
  int start() {
    return bounds[2 * current];
  }

  int end() {
    return bounds[2 * current + 1];
  }

  /**
   * The current token's text, with its escapes resolved, from {@link #textStart} up to {@link
   * #textEnd} of the array returned.
   */
  byte[] text() {
    textStart = start();
    textEnd = end();
    loneSurrogate = 0;
    if ((kinds[current] & RESPELT) == 0) {
      return bytes;
    }
    respelt.truncate(0);
    if (token().isNumber()) {
      dropLeadingZeros();
    } else {
      unescape();
    }
    textStart = 0;
    textEnd = respelt.size();
    return respelt.bytes();
  }

  int textStart() {
    return textStart;
  }

  int textEnd() {
    return textEnd;
  }

  String string() {
    return new String(text(), textStart, textEnd - textStart, UTF_8);
  }

  /** An escape can spell half of a surrogate pair, which the last {@link #text} has as U+FFFD. */
  void requireWholeCharacters() throws Refusal {
    if (loneSurrogate != 0) {
      throw new Refusal(
          "\\u%04X is a lone surrogate, which UTF-8 cannot hold. Complete the pair or remove it."
              .formatted(loneSurrogate));
    }
  }

  /** No schema can read a row with such a key, so a survey must not take it either. */
  void requireWholeKeys() throws Refusal {
    for (int index = 0; hasEscapedKey && index < size; index++) {
      if (moveTo(index) == JsonToken.KEY) {
        text();
        requireWholeCharacters();
      }
    }
  }

  /** For a value, or a map's key, that {@code type} does not hold. */
  Refusal misfit(DataType type, String expected) {
    String value =
        switch (token()) {
          case START_OBJECT, END_OBJECT -> "an object";
          case START_ARRAY, END_ARRAY -> "an array";
          case KEY -> "the key " + Excerpt.of(string());
          case STRING -> "the string " + Excerpt.of(string());
          default -> Excerpt.of(string());
        };
    return new Refusal(
        "%s does not fit %s, which takes %s. Correct the value or the column's type in --schema or --column-type."
            .formatted(value, type.sql(), expected));
  }

  Refusal repeatedKey() {
    return new Refusal(
        "the key %s comes twice in one object. Remove one of the two values."
            .formatted(Excerpt.of(string())));
  }

  /** The way to the current token, such as {@code .items[2].price}. */
  String path() {
    // For each open object its last key, and for each array how many elements have begun.
    record Level(String key, int elements) {}
    Deque<Level> open = new ArrayDeque<>();
    for (int index = 0, last = current; index <= last; index++) {
      JsonToken token = moveTo(index);
      if (token.isEnd()) {
        open.removeLast();
      } else if (token == JsonToken.KEY) {
        open.removeLast();
        open.addLast(new Level("." + new Field(string(), ScalarType.STRING).quotedName(), 0));
      } else if (!open.isEmpty() && open.getLast().key().isEmpty()) {
        open.addLast(new Level("", open.removeLast().elements() + 1));
      }
      if (token.isStart()) {
        open.addLast(new Level("", 0));
      }
    }
    return open.stream()
        .map(level -> level.elements() == 0 ? level.key() : "[" + (level.elements() - 1) + "]")
        .collect(Collectors.joining());
  }

  private void dropLeadingZeros() {
    int at = textStart;
    if (bytes[at] == '-') {
      respelt.write(bytes[at++]);
    }
    while (bytes[at] == '0' && at + 1 < textEnd && Digits.isDigit(bytes[at + 1])) {
      at++;
    }
    respelt.write(bytes, at, textEnd - at);
  }

  private void unescape() {
    int copied = textStart;
    int at = textStart;
    while (at < textEnd) {
      if (bytes[at++] == '\\') {
        respelt.write(bytes, copied, at - 1 - copied);
        at = bytes[at] == 'u' ? writeCharacter(at + 1) : writeEscaped(at);
        copied = at;
      }
    }
    respelt.write(bytes, copied, textEnd - copied);
  }

  private int writeEscaped(int at) {
    int control = "bfnrt".indexOf(bytes[at]);
    respelt.write(control < 0 ? bytes[at] : "\b\f\n\r\t".charAt(control));
    return at + 1;
  }

  /** Writes what four hex digits spell, with the next escape if they are half of a pair. */
  private int writeCharacter(int digits) {
    char unit = hex(digits);
    int end = digits + 4;
    int character = unit;
    if (Character.isSurrogate(unit)) {
      boolean hasNext = end + 6 <= textEnd && bytes[end] == '\\' && bytes[end + 1] == 'u';
      if (hasNext && Character.isSurrogatePair(unit, hex(end + 2))) {
        character = Character.toCodePoint(unit, hex(end + 2));
        end += 6;
      } else {
        loneSurrogate = loneSurrogate == 0 ? unit : loneSurrogate;
        character = 0xFFFD;
      }
    }
    respelt.write(Character.toString(character).getBytes(UTF_8));
    return end;
  }

  private char hex(int at) {
    int unit = 0;
    for (int i = at; i < at + 4; i++) {
      unit = unit << 4 | HexFormat.fromHexDigit(bytes[i]);
    }
    return (char) unit;
  }
}
