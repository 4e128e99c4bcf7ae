package dev.writepath.driver.write;

import dev.writepath.data.StructType;
import dev.writepath.job.Condition;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the input's columns by the names that a request gives them. */
record Columns(StructType schema, boolean caseSensitive) {
  /**
   * The position of a column that {@code flag} names. If there is none, fails as {@code missing}.
   */
  int indexOf(String name, String flag, Condition missing) {
    return schema
        .indexOf(name, caseSensitive)
        .orElseThrow(
            () ->
                missing.error(
                    "%s names '%s', which is not a column. Choose from: %s.",
                    flag, name, String.join(", ", schema.names())));
  }

  void requireDistinct(List<String> names, String where) {
    Set<String> seen =
        caseSensitive ? new HashSet<>() : new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : names) {
      if (!seen.add(name)) {
        throw Condition.COLUMN_ALREADY_EXISTS.error(
            "%s has the column '%s' twice. Rename or remove one.", where, name);
      }
    }
  }
}
