package dev.writepath.format.json;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ScalarType;
import dev.writepath.format.infer.LosslessParser;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.format.value.parse.ValueParser;
import java.util.Base64;

/** Values that are not nested. Each type takes the kinds of token that it takes in Spark. */
final class JsonScalarReader extends JsonValueReader {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private final DataType.Kind kind;
  private final ValueParser values;

  JsonScalarReader(ColumnVector vector, ValueFormats formats) {
    super(vector);
    kind = vector.type().kind();
    // The whole row has been checked for UTF-8 already.
    values =
        LosslessParser.forColumn(
            vector.type() == ScalarType.STRING ? ScalarType.BINARY : vector.type(), formats);
  }

  @Override
  boolean append(JsonToken token, JsonTokens input) throws Refusal {

    if (token == JsonToken.STRING) {
      return appendString(input);
    }
    return switch (kind) {
      case STRING -> appendSpelling(input);
      case BOOLEAN -> token == JsonToken.BOOLEAN && appendText(input);
      case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL -> token.isNumber() && appendText(input);
      case TIMESTAMP ->
          token == JsonToken.INTEGER && !(values instanceof LosslessParser) && appendSeconds(input);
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
  boolean appendText(JsonTokens input) throws Refusal {
    byte[] text = input.text();
    input.requireWholeCharacters();
    return values.append(text, input.textStart(), input.textEnd(), vector);
  }

  /** Appends the current value, which is not a string, as the input spells it. */
  private boolean appendSpelling(JsonTokens input) {
    int from = input.start();
    input.skipChildren();
    return values.append(input.bytes(), from, input.end(), vector);
  }

  private boolean appendString(JsonTokens input) throws Refusal {
    return switch (kind) {
      case STRING,
          DECIMAL,
          DATE,
          TIMESTAMP,
          TIMESTAMP_NTZ,
          YEAR_MONTH_INTERVAL,
          DAY_TIME_INTERVAL ->
          appendText(input);
      case FLOAT, DOUBLE -> appendText(input) && !isLastFinite();
      case BINARY -> appendBase64(input.string());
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

  private boolean appendSeconds(JsonTokens input) {
    try {
      long seconds = Long.parseLong(input.string());
      ((FixedVector) vector).appendLong(Math.multiplyExact(seconds, MICROS_PER_SECOND));
      return true;
    } catch (NumberFormatException | ArithmeticException tooLarge) {
      return false;
    }
  }
}
