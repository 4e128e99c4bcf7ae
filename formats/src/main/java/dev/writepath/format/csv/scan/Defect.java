package dev.writepath.format.csv.scan;

/** What can be wrong with a record whatever the schema. */
public enum Defect {
  /** The text, up to the next delimiter, counts as part of the field. */
  TEXT_AFTER_QUOTE,
  /** Some of the record's fields are missing from it. */
  TOO_MANY_COLUMNS,
  UNCLOSED_QUOTE,
  RECORD_TOO_LARGE;

  /** Whether the record's end is unknown, so that nothing after it can be read. */
  public boolean endsInput() {
    return this == UNCLOSED_QUOTE || this == RECORD_TOO_LARGE;
  }
}
