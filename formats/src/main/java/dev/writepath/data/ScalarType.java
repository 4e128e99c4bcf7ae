package dev.writepath.data;

/** The types that take no parameters. */
public enum ScalarType implements DataType {
  BOOLEAN(Kind.BOOLEAN, "BOOLEAN"),
  BYTE(Kind.BYTE, "TINYINT"),
  SHORT(Kind.SHORT, "SMALLINT"),
  INT(Kind.INT, "INT"),
  LONG(Kind.LONG, "BIGINT"),
  FLOAT(Kind.FLOAT, "FLOAT"),
  DOUBLE(Kind.DOUBLE, "DOUBLE"),
  STRING(Kind.STRING, "STRING"),
  BINARY(Kind.BINARY, "BINARY"),
  /** Days since 1970, in the proleptic Gregorian calendar. */
  DATE(Kind.DATE, "DATE"),
  /** An instant: microseconds since 1970 in UTC. */
  TIMESTAMP(Kind.TIMESTAMP, "TIMESTAMP"),
  /** A wall-clock reading, counted in microseconds as if it were in UTC. */
  TIMESTAMP_NTZ(Kind.TIMESTAMP_NTZ, "TIMESTAMP_NTZ");

  private final Kind kind;
  private final String sql;

  ScalarType(Kind kind, String sql) {
    this.kind = kind;
    this.sql = sql;
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public String sql() {
    return sql;
  }
}
