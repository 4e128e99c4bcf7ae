package dev.writepath.data;

import dev.writepath.job.Condition;

/** A number of {@code precision} digits, {@code scale} of them after the point. */
public record DecimalType(int precision, int scale) implements DataType {
  public static final int MAX_PRECISION = 38;
  public static final int MAX_LONG_PRECISION = 18;

  public DecimalType {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw Condition.UNSUPPORTED_DATATYPE.error(
          "There is no DECIMAL(%d,%d): the precision is 1 to %d, and the scale 0 to the precision.",
          precision, scale, MAX_PRECISION);
    }
  }

  /** Whether values are held unscaled in a {@link FixedVector}, or in a {@link BytesVector}. */
  public boolean fitsLong() {
    return precision <= MAX_LONG_PRECISION;
  }

  @Override
  public Kind kind() {
    return Kind.DECIMAL;
  }

  @Override
  public String sql() {
    return "DECIMAL(" + precision + "," + scale + ")";
  }
}
