package dev.writepath.format.value.print;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.DecimalType;
import dev.writepath.data.FixedVector;
import dev.writepath.data.Values;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.ValuePrinter;
import java.math.BigDecimal;

/** Prints decimals with every digit of their scale. */
final class DecimalPrinter implements ValuePrinter {
  /** {@link BigDecimal#toString} takes to an exponent when a number starts further right. */
  private static final int PLAIN_PLACES = 6;

  private final int scale;
  private final boolean plain;
  private final long one;
  private final long leastPlain;

  /**
   * @param plain whether tiny numbers too do without an exponent
   */
  DecimalPrinter(DecimalType type, boolean plain) {
    this.plain = plain;
    scale = type.scale();
    one = type.fitsLong() ? powerOfTen(scale) : 0;
    leastPlain = plain || scale <= PLAIN_PLACES ? 0 : one / powerOfTen(PLAIN_PLACES);
  }

  @Override
  public void print(ColumnVector vector, int row, TextBuffer out) {
    if (vector instanceof FixedVector fixed && Math.abs(fixed.getLong(row)) >= leastPlain) {
      printPlain(fixed.getLong(row), out);
    } else {
      BigDecimal value = Values.getDecimal(vector, row);
      out.writeText(plain ? value.toPlainString() : value.toString());
    }
  }

  private void printPlain(long unscaled, TextBuffer out) {
    if (unscaled < 0) {
      out.write('-');
    }
    out.writeLong(Math.abs(unscaled) / one);
    if (scale > 0) {
      out.write('.');
      out.writeDigits(Math.abs(unscaled) % one, scale);
    }
  }

  private static long powerOfTen(int exponent) {
    return BigDecimal.TEN.pow(exponent).longValueExact();
  }
}
