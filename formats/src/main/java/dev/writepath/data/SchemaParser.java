package dev.writepath.data;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads Spark's DDL for a schema, by recursive descent. One instance reads one text. */
final class SchemaParser {
  /** Far above real schemas, and far below what would overflow the stack. */
  private static final int DEEPEST = 200;

  private final String text;
  private int position;

  SchemaParser(String text) {
    this.text = text;
  }

  StructType schema() {
    StructType schema = atEnd() ? StructType.of() : columns();
    if (!atEnd()) {
      throw expected("a comma or the end");
    }
    return schema;
  }

  /** Spark also takes a schema spelled as one struct, which is how it prints them. */
  private StructType columns() {
    if (acceptWord("STRUCT") && !atEnd() && text.charAt(position) == '<') {
      return struct(0);
    }
    position = 0;
    return fields(0);
  }

  private StructType fields(int depth) {
    List<Field> fields = new ArrayList<>();
    do {
      String name = name();
      accept(':');
      fields.add(new Field(name, type(depth)));
      // Spark reads every column of a file as nullable, whatever the schema says.
      if (acceptWord("NOT") && !acceptWord("NULL")) {
        throw expected("NULL");
      }
      if (acceptWord("COMMENT")) {
        skipComment();
      }
    } while (accept(','));
    return new StructType(fields);
  }

  private void skipComment() {
    char quote = accept('"') ? '"' : '\'';
    if (quote == '\'') {
      expect(quote);
    }
    while (position < text.length() && text.charAt(position) != quote) {
      position = Math.min(text.length(), position + (text.charAt(position) == '\\' ? 2 : 1));
    }
    expect(quote);
  }

  private DataType type(int depth) {
    if (depth > DEEPEST) {
      throw expected("types nested at most " + DEEPEST + " deep");
    }
    String word = word("a type");
    return switch (word.toUpperCase(Locale.ROOT)) {
      case "BOOLEAN" -> ScalarType.BOOLEAN;
      case "TINYINT", "BYTE" -> ScalarType.BYTE;
      case "SMALLINT", "SHORT" -> ScalarType.SHORT;
      case "INT", "INTEGER" -> ScalarType.INT;
      case "BIGINT", "LONG" -> ScalarType.LONG;
      case "FLOAT", "REAL" -> ScalarType.FLOAT;
      case "DOUBLE" -> ScalarType.DOUBLE;
      case "STRING" -> ScalarType.STRING;
      case "BINARY" -> ScalarType.BINARY;
      case "DATE" -> ScalarType.DATE;
      case "TIMESTAMP", "TIMESTAMP_LTZ" -> ScalarType.TIMESTAMP;
      case "TIMESTAMP_NTZ" -> ScalarType.TIMESTAMP_NTZ;
      case "DECIMAL", "DEC", "NUMERIC" -> decimal();
      case "INTERVAL" -> interval();
      case "TIME" -> throw RefusedTypes.time();
      case "CHAR", "CHARACTER", "VARCHAR" -> throw RefusedTypes.boundedText(word);
      case "VOID" -> throw RefusedTypes.nothing();
      case "ARRAY" -> array(depth + 1);
      case "MAP" -> map(depth + 1);
      case "STRUCT" -> struct(depth + 1);
      default ->
          throw Condition.UNSUPPORTED_DATATYPE.error(
              "The schema has the type %s, which is not supported. Use BOOLEAN, TINYINT, SMALLINT,"
                  + " INT, BIGINT, FLOAT, DOUBLE, DECIMAL(p,s), STRING, BINARY, DATE,"
                  + " TIMESTAMP, TIMESTAMP_NTZ, INTERVAL, ARRAY, MAP or STRUCT. A column name with a"
                  + " space goes in `backquotes`.",
              word);
    };
  }

  private IntervalType interval() {
    int start = position;
    String fields = word("an interval's fields, such as DAY TO SECOND");
    if (acceptWord("TO")) {
      fields += " TO " + word("an interval's last field");
    }
    Optional<IntervalType> type = IntervalType.named("INTERVAL " + fields);
    if (type.isEmpty()) {
      position = start;
      throw expected("fields within YEAR TO MONTH or DAY TO SECOND");
    }
    return type.get();
  }

  private DecimalType decimal() {
    if (!accept('(')) {
      return new DecimalType(10, 0);
    }
    int precision = number();
    int scale = accept(',') ? number() : 0;
    expect(')');
    return new DecimalType(precision, scale);
  }

  private ArrayType array(int depth) {
    expect('<');
    ArrayType array = new ArrayType(type(depth));
    expect('>');
    return array;
  }

  private MapType map(int depth) {
    expect('<');
    DataType key = type(depth);
    expect(',');
    MapType map = new MapType(key, type(depth));
    expect('>');
    return map;
  }

  private StructType struct(int depth) {
    expect('<');
    if (accept('>')) {
      return StructType.of();
    }
    StructType struct = fields(depth);
    expect('>');
    return struct;
  }

  private String name() {
    if (!accept('`')) {
      return word("a column name");
    }
    StringBuilder name = new StringBuilder();
    while (true) {
      int close = text.indexOf('`', position);
      if (close < 0) {
        throw expected("a closing backquote");
      }
      name.append(text, position, close);
      position = close + 1;
      if (!text.startsWith("`", position)) {
        return name.toString();
      }
      name.append('`');
      position++;
    }
  }

  private int number() {
    int start = position;
    String digits = word("a number");
    if (!digits.matches("[0-9]{1,9}")) {
      position = start;
      throw expected("a number");
    }
    return Integer.parseInt(digits);
  }

  private String word(String what) {
    String word = nextWord();
    if (word.isEmpty()) {
      throw expected(what);
    }
    position += word.length();
    return word;
  }

  private boolean acceptWord(String word) {
    boolean found = nextWord().equalsIgnoreCase(word);
    position += found ? word.length() : 0;
    return found;
  }

  private String nextWord() {
    skipSpace();
    int end = position;
    while (end < text.length()
        && (Character.isLetterOrDigit(text.charAt(end)) || text.charAt(end) == '_')) {
      end++;
    }
    return text.substring(position, end);
  }

  private void expect(char symbol) {
    if (!accept(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  private boolean accept(char symbol) {
    boolean found = !atEnd() && text.charAt(position) == symbol;
    position += found ? 1 : 0;
    return found;
  }

  private boolean atEnd() {
    skipSpace();
    return position == text.length();
  }

  private void skipSpace() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
  }

  private WriteException expected(String what) {
    String found =
        atEnd()
            ? "it ends"
            : "it has '" + text.substring(position, Math.min(text.length(), position + 20)) + "'";
    return Condition.PARSE_SYNTAX_ERROR.error(
        "The schema needs %s at character %d, where %s. Write it like 'id BIGINT, `unit price`"
            + " DECIMAL(9,2)'.",
        what, position + 1, found);
  }
}
