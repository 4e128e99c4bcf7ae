package dev.writepath.data;

import java.util.regex.Pattern;

/** A column of a schema, or a member of a struct. */
public record Field(String name, DataType type) {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  /** The name as a schema text spells it: in backquotes where it needs them. */
  public String quotedName() {
    return PLAIN_NAME.matcher(name).matches() ? name : "`" + name.replace("`", "``") + "`";
  }
}
