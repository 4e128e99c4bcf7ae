package dev.writepath.layout;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ListVector;
import dev.writepath.data.ScalarType;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.ValuePrinter;
import dev.writepath.format.value.print.PrintFormats;
import dev.writepath.job.Condition;
import java.math.BigInteger;
import java.time.ZoneOffset;

/** Copies values to a vector of a type that holds each of them exactly. */
@FunctionalInterface
interface Widening {
  /** For a column in which the driver saw no value, and which therefore fits any type. */
  Widening OF_NULLS =
      (source, row, target) -> {
        throw Condition.VALUE_DOES_NOT_FIT.error(
            "A column of the input had no values when the job was planned, and has some now. Run the write again.");
      };

  void appendValue(ColumnVector source, int row, ColumnVector target);

  default void append(ColumnVector source, int row, ColumnVector target) {
    if (source.isNull(row)) {
      target.appendNull();
    } else {
      appendValue(source, row, target);
    }
  }

  static Widening ofList(Widening element) {
    return (source, row, target) -> {
      ListVector list = (ListVector) source;
      for (int i = list.start(row); i < list.end(row); i++) {
        element.append(list.elements(), i, ((ListVector) target).elements());
      }
      ((ListVector) target).endRow();
    };
  }

  static Widening ofScalar(DataType from, DataType to) {
    if (from == ScalarType.FLOAT && to == ScalarType.DOUBLE) {
      return (source, row, target) ->
          ((FixedVector) target).appendDouble(((FixedVector) source).getFloat(row));
    }
    if (from != ScalarType.DOUBLE && to == ScalarType.DOUBLE) {
      return (source, row, target) ->
          ((FixedVector) target).appendDouble((double) ((FixedVector) source).getLong(row));
    }
    if (to instanceof DecimalType decimal && !from.equals(to)) {
      return toDecimal(from instanceof DecimalType narrow ? narrow.scale() : 0, decimal);
    }
    // Integers of all widths are held alike, and so are strings and bytes.
    return (source, row, target) -> target.appendFrom(source, row);
  }

  /** Spells values as the text formats do, and instants in UTC. */
  static Widening toText(DataType from) {
    ValuePrinter printer = PrintFormats.exact(ZoneOffset.UTC).printer(from);
    TextBuffer text = new TextBuffer();
    return (source, row, target) -> {
      text.truncate(0);
      printer.print(source, row, text);
      ((BytesVector) target).append(text.bytes(), 0, text.size());
    };
  }

  private static Widening toDecimal(int fromScale, DecimalType to) {
    BigInteger factor = BigInteger.TEN.pow(to.scale() - fromScale);
    if (to.fitsLong()) {
      long multiplier = factor.longValueExact();
      return (source, row, target) ->
          ((FixedVector) target).appendLong(((FixedVector) source).getLong(row) * multiplier);
    }
    return (source, row, target) -> {
      BigInteger unscaled =
          source instanceof FixedVector fixed
              ? BigInteger.valueOf(fixed.getLong(row))
              : new BigInteger(((BytesVector) source).getBytes(row));
      ((BytesVector) target).append(unscaled.multiply(factor).toByteArray());
    };
  }
}
