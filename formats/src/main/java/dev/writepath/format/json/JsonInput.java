package dev.writepath.format.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.value.parse.ValueParser;
import java.io.IOException;

/** A parser, with the bytes that it reads from {@code start} on. */
final class JsonInput {
  private final JsonParser parser;
  private final byte[] bytes;
  private final int start;

  JsonInput(JsonParser parser, byte[] bytes, int start) {
    this.parser = parser;
    this.bytes = bytes;
    this.start = start;
  }

  JsonParser parser() {
    return parser;
  }

  /** Appends the current value, which is not a string, as the input spells it. */
  boolean appendSpelling(ValueParser strings, ColumnVector vector) throws IOException {
    int from = tokenStart();
    parser.skipChildren();
    return strings.append(bytes, from, position(), vector);
  }

  /** Where in the bytes the parser stands. */
  int position() {
    return start + (int) parser.currentLocation().getByteOffset();
  }

  /** For a value, or a map's key, that {@code type} does not hold. */
  Refusal misfit(DataType type, String expected) throws IOException {
    String value =
        switch (parser.currentToken()) {
          case START_OBJECT, END_OBJECT -> "an object";
          case START_ARRAY, END_ARRAY -> "an array";
          case FIELD_NAME -> "the key " + Excerpt.of(parser.getText());
          case VALUE_STRING -> "the string " + Excerpt.of(parser.getText());
          default -> Excerpt.of(parser.getText());
        };
    return new Refusal(
        "%s does not fit %s, which takes %s. Correct the value or the column's type in --schema or --column-type."
            .formatted(value, type.sql(), expected));
  }

  Refusal repeatedKey() throws IOException {
    return new Refusal(
        "the key %s comes twice in one object. Remove one of the two values."
            .formatted(Excerpt.of(parser.currentName())));
  }

  private int tokenStart() {
    return start + (int) parser.currentTokenLocation().getByteOffset();
  }

  /** Well-formed JSON that cannot become a row. The parser still stands at the place. */
  static final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    Refusal(String problem) {
      super(problem);
    }
  }
}
