package dev.writepath.format.value.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.IntervalType;
import dev.writepath.data.ScalarType;
import dev.writepath.format.value.notation.Notation;

/**
 * Reads the values of one type from text. Used by one thread.
 *
 * <p>What stands for null, and whether space around a value counts, is for the caller to decide.
 */
public abstract class ValueParser {
  protected ValueParser() {}

  /** A new parser for {@code type}, which is not nested. */
  public static ValueParser of(DataType type, ValueFormats formats) {
    ValueParser plain = ofPlain(type, formats);
    if (type == ScalarType.STRING || type == ScalarType.BINARY) {
      return formats.folderColumn.isPresent()
          ? new FolderNameParser(formats.folderColumn.get(), plain)
          : plain;
    }
    Notation notation = formats.spelling.notation();
    return notation.spells(type) ? new RespellingParser(notation, formats.nonFinite, plain) : plain;
  }

  private static ValueParser ofPlain(DataType type, ValueFormats formats) {
    return switch (type.kind()) {
      case BOOLEAN -> new BooleanParser();
      case BYTE -> new IntegerParser(Byte.MIN_VALUE, Byte.MAX_VALUE);
      case SHORT -> new IntegerParser(Short.MIN_VALUE, Short.MAX_VALUE);
      case INT -> new IntegerParser(Integer.MIN_VALUE, Integer.MAX_VALUE);
      case LONG -> new IntegerParser(Long.MIN_VALUE, Long.MAX_VALUE);
      case FLOAT, DOUBLE -> new FloatingPointParser(type == ScalarType.FLOAT, formats.nonFinite);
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
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> new IntervalParser((IntervalType) type);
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

  /**
   * Appends the values {@code first} up to {@code last} of a column, until one does not fit.
   *
   * <p>Parsers that are quick per value repeat this loop as their own. The JIT profiles each copy
   * apart, and so inlines the parser into it.
   *
   * @param bounds the start and end of each value in turn
   * @return the number of the value that does not fit, or {@code last}
   */
  public int appendAll(byte[] text, int[] bounds, int first, int last, ColumnVector vector) {
    for (int i = first; i < last; i++) {
      if (!append(text, bounds[2 * i], bounds[2 * i + 1], vector)) {
        return i;
      }
    }
    return last;
  }

  /** Like {@link #append(byte[], int, int, ColumnVector)}, for text that is already a string. */
  public final boolean append(String text, ColumnVector vector) {
    byte[] bytes = text.getBytes(UTF_8);
    return append(bytes, 0, bytes.length, vector);
  }

  /** What fits, to complete "it takes ..." in an error. */
  public abstract String expected();
}
