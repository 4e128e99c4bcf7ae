package dev.writepath.format.value.print;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.ValuePrinter;

/** Prints floats or doubles as Java's {@code toString} does, and so as Spark does. */
final class FloatingPointPrinter implements ValuePrinter {
  // Between these Java uses no exponent, and every version prints the shortest digits.
  private static final double LEAST_PLAIN = 1e-3;
  private static final double BEYOND_PLAIN = 1e7;

  private static final long HUNDRED_MILLION = 100_000_000;

  private final boolean isFloat;

  /** Gets the digits of {@code toString} without making the string. */
  private final StringBuilder digits = new StringBuilder();

  FloatingPointPrinter(boolean isFloat) {
    this.isFloat = isFloat;
  }

  @Override
  public void print(ColumnVector vector, int row, TextBuffer out) {
    FixedVector numbers = (FixedVector) vector;
    double value = isFloat ? numbers.getFloat(row) : numbers.getDouble(row);
    if (!(Math.abs(value) >= LEAST_PLAIN && Math.abs(value) < BEYOND_PLAIN)) {
      digits.setLength(0);
      out.writeText(isFloat ? digits.append((float) value) : digits.append(value));
    } else if (isFloat) {
      out.writeText(NumberOutput.toString((float) value, /* useFastWriter= */ true));
    } else {
      printPlain(value, out);
    }
  }

  /** No two decimals of 15 digits share a double, so one that gives it back is its shortest. */
  private static void printPlain(double value, TextBuffer out) {
    double scaled = Math.rint(Math.abs(value) * HUNDRED_MILLION);
    if (scaled / HUNDRED_MILLION != Math.abs(value)) {
      out.writeText(NumberOutput.toString(value, /* useFastWriter= */ true));
      return;
    }
    if (value < 0) {
      out.write('-');
    }
    out.writeLong((long) scaled / HUNDRED_MILLION);
    out.write('.');
    out.writeFraction((long) scaled % HUNDRED_MILLION);
  }
}
