package dev.writepath.lab.bench;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteRequest;

/** What a timed write does to its destination. */
public enum Mode {
  /** Creates it. Under the other modes it already holds rows. */
  CREATE("errorifexists"),
  APPEND("append"),
  OVERWRITE("overwrite"),
  /** Replaces the partitions that it has rows for. */
  DYNAMIC("dynamic");

  static final String OVERWRITE_OPTION = "partitionOverwriteMode";

  private final String label;

  Mode(String label) {
    this.label = label;
  }

  @JsonValue
  public String label() {
    return label;
  }

  WriteRequest.Builder applyTo(WriteRequest.Builder request) {
    return switch (this) {
      case CREATE -> request.mode(SaveMode.ERROR_IF_EXISTS);
      case APPEND -> request.mode(SaveMode.APPEND);
      case OVERWRITE, DYNAMIC ->
          request
              .mode(SaveMode.OVERWRITE)
              .option(OVERWRITE_OPTION, this == DYNAMIC ? "dynamic" : "static");
    };
  }
}
