package dev.writepath.executor.sort;

import dev.writepath.data.ArrayType;
import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ListVector;
import dev.writepath.data.StructType;
import dev.writepath.data.StructVector;
import java.util.Arrays;
import java.util.List;

/** Spark's ascending order of one type. */
@FunctionalInterface
interface ValueOrder {
  /** Compares two values, neither of which is null. */
  int compareValues(ColumnVector left, int leftRow, ColumnVector right, int rightRow);

  /** Compares two values, and puts nulls first. */
  default int compare(ColumnVector left, int leftRow, ColumnVector right, int rightRow) {
    boolean leftNull = left.isNull(leftRow);
    boolean rightNull = right.isNull(rightRow);
    return leftNull || rightNull
        ? Boolean.compare(rightNull, leftNull)
        : compareValues(left, leftRow, right, rightRow);
  }

  /**
   * The order of {@code type}.
   *
   * @throws IllegalArgumentException if it is or holds a map, which has no order
   */
  static ValueOrder of(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN,
          BYTE,
          SHORT,
          INT,
          LONG,
          DATE,
          TIMESTAMP,
          TIMESTAMP_NTZ,
          YEAR_MONTH_INTERVAL,
          DAY_TIME_INTERVAL ->
          ValueOrder::longs;
      case FLOAT ->
          (a, i, b, j) -> reals(((FixedVector) a).getFloat(i), ((FixedVector) b).getFloat(j));
      case DOUBLE ->
          (a, i, b, j) -> reals(((FixedVector) a).getDouble(i), ((FixedVector) b).getDouble(j));
      case DECIMAL ->
          ((DecimalType) type).fitsLong() ? ValueOrder::longs : ValueOrder::wideDecimals;
      case STRING, BINARY -> ValueOrder::bytes;
      case ARRAY -> arrays(of(((ArrayType) type).element()));
      case STRUCT -> structs((StructType) type);
      case MAP -> throw new IllegalArgumentException("Cannot sort by " + type.sql());
    };
  }

  private static int longs(ColumnVector left, int leftRow, ColumnVector right, int rightRow) {
    return Long.compare(
        ((FixedVector) left).getLong(leftRow), ((FixedVector) right).getLong(rightRow));
  }

  /** The two zeros are equal, and NaN equals itself and follows everything else. */
  private static int reals(double left, double right) {
    return left == right ? 0 : Double.compare(left, right);
  }

  /** On UTF-8 this is the order of code points, which {@link String#compareTo} is not. */
  private static int bytes(ColumnVector left, int leftRow, ColumnVector right, int rightRow) {
    BytesVector a = (BytesVector) left;
    BytesVector b = (BytesVector) right;
    return Arrays.compareUnsigned(
        a.data(),
        a.start(leftRow),
        a.start(leftRow + 1),
        b.data(),
        b.start(rightRow),
        b.start(rightRow + 1));
  }

  /**
   * Values are minimal two's complement, so with equal signs the longer has the larger magnitude.
   */
  private static int wideDecimals(
      ColumnVector left, int leftRow, ColumnVector right, int rightRow) {
    int bySignedLength =
        Integer.compare(
            signedLength((BytesVector) left, leftRow), signedLength((BytesVector) right, rightRow));
    return bySignedLength != 0 ? bySignedLength : bytes(left, leftRow, right, rightRow);
  }

  private static int signedLength(BytesVector decimals, int row) {
    return decimals.data()[decimals.start(row)] < 0 ? -decimals.length(row) : decimals.length(row);
  }

  private static ValueOrder arrays(ValueOrder element) {
    return (left, leftRow, right, rightRow) -> {
      ListVector a = (ListVector) left;
      ListVector b = (ListVector) right;
      int i = a.start(leftRow);
      int j = b.start(rightRow);
      while (i < a.end(leftRow) && j < b.end(rightRow)) {
        int order = element.compare(a.elements(), i++, b.elements(), j++);
        if (order != 0) {
          return order;
        }
      }
      return Integer.compare(a.end(leftRow) - i, b.end(rightRow) - j);
    };
  }

  private static ValueOrder structs(StructType type) {
    List<ValueOrder> fields = type.fields().stream().map(field -> of(field.type())).toList();
    return (left, leftRow, right, rightRow) -> {
      StructVector a = (StructVector) left;
      StructVector b = (StructVector) right;
      int order = 0;
      for (int i = 0; order == 0 && i < fields.size(); i++) {
        order = fields.get(i).compare(a.field(i), leftRow, b.field(i), rightRow);
      }
      return order;
    };
  }
}
