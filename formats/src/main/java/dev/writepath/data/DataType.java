package dev.writepath.data;

/** A Spark SQL type. */
public sealed interface DataType
    permits ScalarType, NullType, DecimalType, IntervalType, ArrayType, MapType, StructType {
  /** Lets one {@code switch} cover every type, which Java 17 cannot do by pattern. */
  enum Kind {
    BOOLEAN,
    BYTE,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    BINARY,
    DATE,
    TIMESTAMP,
    TIMESTAMP_NTZ,
    YEAR_MONTH_INTERVAL,
    DAY_TIME_INTERVAL,
    ARRAY,
    MAP,
    STRUCT
  }

  Kind kind();

  /** The type as a schema text spells it, such as {@code ARRAY<BIGINT>}. */
  String sql();

  default boolean isNested() {
    return kind() == Kind.ARRAY || kind() == Kind.MAP || kind() == Kind.STRUCT;
  }
}
