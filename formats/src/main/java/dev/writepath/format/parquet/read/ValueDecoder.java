package dev.writepath.format.parquet.read;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.schema.PrimitiveType;

/** Turns stored values into those of the wanted type. Used by one thread. */
@FunctionalInterface
interface ValueDecoder {
  /** For a type that a vector holds just as {@link PageValues} gives it. */
  ValueDecoder AS_STORED = (values, count, vector) -> values.appendTo(vector, count);

  /** Appends the next {@code count} of {@code values}. */
  void append(PageValues values, int count, ColumnVector vector);

  /** Converts one value. */
  @FunctionalInterface
  interface Conversion {
    void append(ColumnVector stored, int row, ColumnVector vector);
  }

  /** For numbers that stay numbers, which are converted where they lie. */
  static ValueDecoder inPlace(LongUnaryOperator conversion) {
    return (values, count, vector) -> {
      values.appendTo(vector, count);
      long[] numbers = ((FixedVector) vector).values();
      for (int row = vector.size() - count; row < vector.size(); row++) {
        numbers[row] = conversion.applyAsLong(numbers[row]);
      }
    };
  }

  /** For any other values of the physical type {@code type}. */
  static ValueDecoder converting(PrimitiveType type, Conversion conversion) {
    ColumnVector stored = PageValues.newVector(type);
    return (values, count, vector) -> {
      stored.truncate(0);
      values.appendTo(stored, count);
      for (int row = 0; row < count; row++) {
        conversion.append(stored, row, vector);
      }
    };
  }
}
