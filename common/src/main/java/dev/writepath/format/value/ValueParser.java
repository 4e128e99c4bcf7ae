package dev.writepath.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.ScalarType;

/**
 * Reads the values of one type from text. Used by one thread.
 *
 * <p>What stands for null, and whether space around a value counts, is for the caller to decide.
 */
public abstract class ValueParser {
  ValueParser() {}

  /** A new parser for {@code type}, which is not nested. */
  public static ValueParser of(DataType type, ValueFormats formats) {
    return switch (type.kind()) {
      case BOOLEAN -> new BooleanParser();
      case BYTE -> new IntegerParser(Byte.MIN_VALUE, Byte.MAX_VALUE);
      case SHORT -> new IntegerParser(Short.MIN_VALUE, Short.MAX_VALUE);
      case INT -> new IntegerParser(Integer.MIN_VALUE, Integer.MAX_VALUE);
      case LONG -> new IntegerParser(Long.MIN_VALUE, Long.MAX_VALUE);
      case FLOAT, DOUBLE -> new FloatingPointParser(type == ScalarType.FLOAT, formats);
      case DECIMAL -> new DecimalParser((DecimalType) type);
      case STRING, BINARY -> new BytesParser(type == ScalarType.STRING);
      case DATE -> formats.date.map(TimePattern::dates).orElseGet(DateParser::new);
      case TIMESTAMP ->
          formats
              .timestamp
              .map(pattern -> pattern.timestamps(formats.zone))
              .orElseGet(() -> new TimestampParser(formats.zone));
      case TIMESTAMP_NTZ ->
          formats
              .timestampNtz
              .map(pattern -> pattern.timestamps(null))
              .orElseGet(() -> new TimestampParser(null));
      case ARRAY, MAP, STRUCT ->
          throw new IllegalArgumentException(type.sql() + " is not a single value");
    };
  }

  /**
   * Appends the value spelt from {@code from} up to {@code to}.
   *
   * @param vector has this parser's type
   * @return false, with nothing appended, if the text does not fit the type
   */
  public abstract boolean append(byte[] text, int from, int to, ColumnVector vector);

  /** Like {@link #append(byte[], int, int, ColumnVector)}, for text that is already a string. */
  public final boolean append(String text, ColumnVector vector) {
    byte[] bytes = text.getBytes(UTF_8);
    return append(bytes, 0, bytes.length, vector);
  }

  /** What fits, to complete "it takes ..." in an error. */
  public abstract String expected();
}
