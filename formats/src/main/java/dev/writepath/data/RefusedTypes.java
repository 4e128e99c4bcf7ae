package dev.writepath.data;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;

/** The types that Spark's grammar has and its file sources refuse, under Spark's conditions. */
final class RefusedTypes {
  private RefusedTypes() {}

  static WriteException time() {
    return refusal(Condition.UNSUPPORTED_TIME_TYPE, "TIME");
  }

  static WriteException boundedText(String type) {
    return refusal(Condition.UNSUPPORTED_CHAR_OR_VARCHAR_AS_STRING, type);
  }

  static WriteException nothing() {
    return refusal(Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE, "VOID");
  }

  private static WriteException refusal(Condition condition, String type) {
    return condition.error(
        "The schema has the type %s, which files are not read as. Declare the column STRING.",
        type);
  }
}
