package dev.writepath.format.value.notation;

import dev.writepath.data.DataType;
import dev.writepath.format.value.NonFiniteNames;

/** The ways in which a column may write its values. */
public enum Notation {
  /** What the parsers read themselves: {@code 1234.5}, {@code true}, {@code 2024-12-31}. */
  PLAIN("plain values"),
  GROUPED("numbers such as 1,234.5"),
  DECIMAL_COMMA("numbers such as 1234,5"),
  YES_NO("yes and no"),
  Y_N("Y and N"),
  T_F("T and F"),
  ONE_ZERO("1 and 0"),
  YEAR_FIRST("dates such as 2024/12/31"),
  DAY_FIRST("dates such as 31/12/2024"),
  MONTH_FIRST("dates such as 12/31/2024"),
  MONTH_NAME("dates such as 31-Dec-2024");

  private final String description;

  Notation(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }

  /** Whether this is another way than the plain one to write the values of {@code type}. */
  public boolean spells(DataType type) {
    return switch (type.kind()) {
      case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL ->
          this == GROUPED || this == DECIMAL_COMMA;
      case BOOLEAN -> this == YES_NO || this == Y_N || this == T_F || this == ONE_ZERO;
      case DATE, TIMESTAMP, TIMESTAMP_NTZ ->
          this == YEAR_FIRST || this == DAY_FIRST || this == MONTH_FIRST || this == MONTH_NAME;
      case STRING, BINARY, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL, ARRAY, MAP, STRUCT -> false;
    };
  }

  /** A new respeller, for any notation but the plain one. */
  public Respeller respeller(NonFiniteNames names) {
    return switch (this) {
      case PLAIN -> throw new IllegalStateException("Plain values need no respelling");
      case GROUPED -> new NumberRespeller('.', ',', names);
      case DECIMAL_COMMA -> new NumberRespeller(',', '.', names);
      case YES_NO -> new BooleanRespeller("yes", "no");
      case Y_N -> new BooleanRespeller("y", "n");
      case T_F -> new BooleanRespeller("t", "f");
      case ONE_ZERO -> new BooleanRespeller("1", "0");
      case YEAR_FIRST, DAY_FIRST, MONTH_FIRST, MONTH_NAME -> new DateRespeller(this);
    };
  }
}
