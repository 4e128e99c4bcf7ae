package dev.writepath.job;

/** The name of an error. Where Spark has a name for the same error, this is Spark's. */
public enum Condition {
  // The request
  INVALID_ARGUMENT,
  INVALID_CONF_VALUE,
  INVALID_OPTION_VALUE,
  CANNOT_LOAD_CLASS,
  DATA_SOURCE_NOT_FOUND,
  CODEC_NOT_AVAILABLE,

  // Schemas and columns
  PARSE_SYNTAX_ERROR,
  UNSUPPORTED_DATATYPE,
  UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE,
  UNABLE_TO_INFER_SCHEMA,
  UNRESOLVED_COLUMN,
  COLUMN_ALREADY_EXISTS,
  ALL_PARTITION_COLUMNS_NOT_ALLOWED,
  INVALID_PARTITION_COLUMN_DATA_TYPE,

  // Paths
  PATH_NOT_FOUND,
  PATH_ALREADY_EXISTS,
  OUTPUT_IS_A_FILE,
  UNSUPPORTED_OVERWRITE,

  // The input's contents
  MALFORMED_RECORD_IN_PARSING,
  INVALID_PARTITION_VALUE,
  FAILED_READ_FILE(Retry.MAY_CURE),

  // Running
  EXECUTOR_START_FAILED,
  EXECUTOR_LOST(Retry.MAY_CURE),
  CLASS_NOT_ALLOWED,
  TASK_WRITE_FAILED(Retry.MAY_CURE),
  TASK_FAILED(Retry.MAY_CURE),
  JOB_SETUP_FAILED,
  JOB_COMMIT_FAILED,
  INTERRUPTED,
  STORE_ERROR(Retry.MAY_CURE),
  INTERNAL_ERROR;

  private enum Retry {
    MAY_CURE,
    CANNOT_CURE
  }

  private final Retry retry;

  Condition() {
    this(Retry.CANNOT_CURE);
  }

  Condition(Retry retry) {
    this.retry = retry;
  }

  /** Whether another attempt of the same task could end differently. */
  public boolean isRetryable() {
    return retry == Retry.MAY_CURE;
  }
}
