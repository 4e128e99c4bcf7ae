package dev.writepath.layout;

import dev.writepath.data.ArrayType;
import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ListVector;
import dev.writepath.data.StructType;
import dev.writepath.data.StructVector;
import java.util.List;

/** What Spark's {@code hash} function makes of the values of one type. */
@FunctionalInterface
interface ValueHash {
  /** Hashes a value that is not null. */
  int hashValue(ColumnVector column, int row, int seed);

  /** Hashes a value. A null leaves the seed as it is. */
  default int hash(ColumnVector column, int row, int seed) {
    return column.isNull(row) ? seed : hashValue(column, row, seed);
  }

  /**
   * The hash of {@code type}.
   *
   * @throws IllegalArgumentException if it is or holds a map
   */
  static ValueHash of(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN, BYTE, SHORT, INT, DATE, YEAR_MONTH_INTERVAL -> ValueHash::ints;
      case LONG, TIMESTAMP, TIMESTAMP_NTZ, DAY_TIME_INTERVAL -> ValueHash::longs;
      case FLOAT -> ValueHash::floats;
      case DOUBLE -> ValueHash::doubles;
      case DECIMAL -> ((DecimalType) type).fitsLong() ? ValueHash::longs : ValueHash::bytes;
      case STRING, BINARY -> ValueHash::bytes;
      case ARRAY -> arrays(of(((ArrayType) type).element()));
      case STRUCT -> structs((StructType) type);
      case MAP -> throw new IllegalArgumentException("Cannot bucket by " + type.sql());
    };
  }

  private static int ints(ColumnVector column, int row, int seed) {
    return Murmur3.hashInt((int) ((FixedVector) column).getLong(row), seed);
  }

  private static int longs(ColumnVector column, int row, int seed) {
    return Murmur3.hashLong(((FixedVector) column).getLong(row), seed);
  }

  /** Equal values share a bucket, so both zeros have one hash, and so has every NaN. */
  private static int floats(ColumnVector column, int row, int seed) {
    float value = ((FixedVector) column).getFloat(row);
    return Murmur3.hashInt(value == 0 ? 0 : Float.floatToIntBits(value), seed);
  }

  private static int doubles(ColumnVector column, int row, int seed) {
    double value = ((FixedVector) column).getDouble(row);
    return Murmur3.hashLong(value == 0 ? 0 : Double.doubleToLongBits(value), seed);
  }

  private static int bytes(ColumnVector column, int row, int seed) {
    BytesVector bytes = (BytesVector) column;
    return Murmur3.hashBytes(bytes.data(), bytes.start(row), bytes.length(row), seed);
  }

  private static ValueHash arrays(ValueHash element) {
    return (column, row, seed) -> {
      ListVector list = (ListVector) column;
      int hash = seed;
      for (int i = list.start(row); i < list.end(row); i++) {
        hash = element.hash(list.elements(), i, hash);
      }
      return hash;
    };
  }

  private static ValueHash structs(StructType type) {
    List<ValueHash> fields = type.fields().stream().map(field -> of(field.type())).toList();
    return (column, row, seed) -> {
      int hash = seed;
      for (int i = 0; i < fields.size(); i++) {
        hash = fields.get(i).hash(((StructVector) column).field(i), row, hash);
      }
      return hash;
    };
  }
}
