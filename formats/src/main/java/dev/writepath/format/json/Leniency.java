package dev.writepath.format.json;

import dev.writepath.job.Setting;

/** What Spark's reader options can allow, and JSON does not. */
enum Leniency {
  COMMENTS("allowComments", false),
  SINGLE_QUOTES("allowSingleQuotes", true),
  UNQUOTED_KEYS("allowUnquotedFieldNames", false),
  LEADING_ZEROS("allowNumericLeadingZeros", false),
  NON_FINITE_NUMBERS("allowNonNumericNumbers", true),
  ANY_ESCAPE("allowBackslashEscapingAnyCharacter", false),
  CONTROL_CHARACTERS("allowUnquotedControlChars", false);

  private final String key;
  private final boolean byDefault;

  Leniency(String key, boolean byDefault) {
    this.key = key;
    this.byDefault = byDefault;
  }

  Setting<Boolean> option() {
    return Setting.flag(key, byDefault);
  }
}
