package dev.writepath.job;

import java.util.Locale;

/** What a write does when its output exists. An empty folder exists. */
public enum SaveMode {
  /** Refuse. */
  ERROR_IF_EXISTS("errorifexists"),
  /** Add files beside those that are there. */
  APPEND("append"),
  /** Replace everything or, when the overwrite is dynamic, the partitions that get rows. */
  OVERWRITE("overwrite"),
  /** Write nothing, and succeed. */
  IGNORE("ignore");

  private final String label;

  SaveMode(String label) {
    this.label = label;
  }

  /** The mode that Spark's {@code DataFrameWriter.mode} means by {@code name}. */
  public static SaveMode parse(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "errorifexists", "error", "default" -> ERROR_IF_EXISTS;
      case "append" -> APPEND;
      case "overwrite" -> OVERWRITE;
      case "ignore" -> IGNORE;
      default ->
          throw Condition.INVALID_ARGUMENT.error(
              "There is no save mode '%s'. Use errorifexists, append, overwrite or ignore.", name);
    };
  }

  @Override
  public String toString() {
    return label;
  }
}
