package dev.writepath.format.json;

/** The kinds of token in JSON. */
enum JsonToken {
  START_OBJECT,
  END_OBJECT,
  START_ARRAY,
  END_ARRAY,
  KEY,
  STRING,
  /** A number without a point or an exponent. */
  INTEGER,
  /** Any other number, NaN and the infinities included. */
  FRACTION,
  BOOLEAN,
  NULL;

  boolean isNumber() {
    return this == INTEGER || this == FRACTION;
  }

  boolean isStart() {
    return this == START_OBJECT || this == START_ARRAY;
  }

  boolean isEnd() {
    return this == END_OBJECT || this == END_ARRAY;
  }
}
