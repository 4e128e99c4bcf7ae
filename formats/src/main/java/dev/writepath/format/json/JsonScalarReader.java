package dev.writepath.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.FixedVector;
import dev.writepath.format.infer.LosslessParser;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.format.value.parse.ValueParser;
import java.io.IOException;
import java.util.Base64;

/** Values that are not nested. Each type takes the kinds of token that it takes in Spark. */
final class JsonScalarReader extends JsonValueReader {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private final DataType.Kind kind;
  private final ValueParser values;
  private byte[] ascii = new byte[64];

  JsonScalarReader(ColumnVector vector, ValueFormats formats) {
    super(vector);
    kind = vector.type().kind();
    values = LosslessParser.forColumn(vector.type(), formats);
  }

  @Override
  boolean append(JsonToken token, JsonInput input) throws IOException {
    JsonParser parser = input.parser();
    if (token == JsonToken.VALUE_STRING) {
      return appendString(parser);
    }
    return switch (kind) {
      case STRING -> input.appendSpelling(values, vector);
      case BOOLEAN -> token.isBoolean() && appendText(parser);
      case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL ->
          token.isNumeric() && appendText(parser);
      case TIMESTAMP ->
          token == JsonToken.VALUE_NUMBER_INT
              && !(values instanceof LosslessParser)
              && appendSeconds(parser);
      default -> false;
    };
  }

  @Override
  String expected() {
    return switch (kind) {
      case BOOLEAN -> "true or false, without quotes";
      case BINARY -> "a string in Base64";
      case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE -> values.expected() + ", without quotes";
      default -> values.expected();
    };
  }

  /** What {@link #appendText} takes. */
  String expectedText() {
    return values.expected();
  }

  /** Appends what the current token's text spells, be it a key. False if it does not fit. */
  boolean appendText(JsonParser parser) throws IOException {
    char[] text = parser.getTextCharacters();
    int from = parser.getTextOffset();
    int length = parser.getTextLength();
    if (ascii.length < length) {
      ascii = new byte[Math.max(length, 2 * ascii.length)];
    }
    byte[] bytes = ascii;
    int seen = 0;
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) text[from + i];
      seen |= text[from + i];
    }
    return seen < 0x80
        ? values.append(bytes, 0, length, vector)
        : values.append(requireWholeCharacters(parser.getText()), vector);
  }

  private boolean appendString(JsonParser parser) throws IOException {
    return switch (kind) {
      case STRING,
          DECIMAL,
          DATE,
          TIMESTAMP,
          TIMESTAMP_NTZ,
          YEAR_MONTH_INTERVAL,
          DAY_TIME_INTERVAL ->
          appendText(parser);
      case FLOAT, DOUBLE -> appendText(parser) && !isLastFinite();
      case BINARY -> appendBase64(parser.getText());
      default -> false;
    };
  }

  private boolean isLastFinite() {
    FixedVector numbers = (FixedVector) vector;
    int row = numbers.size() - 1;
    return Double.isFinite(
        kind == DataType.Kind.FLOAT ? numbers.getFloat(row) : numbers.getDouble(row));
  }

  private boolean appendBase64(String text) {
    try {
      // Not the MIME decoder: it would pass over any foreign character, not only line breaks.
      ((BytesVector) vector)
          .append(Base64.getDecoder().decode(text.replace("\r", "").replace("\n", "")));
      return true;
    } catch (IllegalArgumentException notBase64) {
      return false;
    }
  }

  private boolean appendSeconds(JsonParser parser) throws IOException {
    try {
      long seconds = Long.parseLong(parser.getText());
      ((FixedVector) vector).appendLong(Math.multiplyExact(seconds, MICROS_PER_SECOND));
      return true;
    } catch (NumberFormatException | ArithmeticException tooLarge) {
      return false;
    }
  }

  /**
   * An escape can spell half of a surrogate pair, which encoding would turn into a question mark.
   */
  private static String requireWholeCharacters(String text) throws JsonInput.Refusal {
    int at = 0;
    while (at < text.length()) {
      int character = text.codePointAt(at);
      if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
        throw new JsonInput.Refusal(
            "\\u%04X is a lone surrogate, which UTF-8 cannot hold. Complete the pair or remove it."
                .formatted(character));
      }
      at += Character.charCount(character);
    }
    return text;
  }
}
