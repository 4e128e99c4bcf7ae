package dev.writepath.format.parquet.page;

import org.apache.parquet.column.statistics.DoubleStatistics;
import org.apache.parquet.column.statistics.FloatStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType;

/**
 * Statistics for floats and doubles that have no bounds once they have met a NaN.
 *
 * <p>parquet-java leaves NaN out of the bounds and counts it instead. Spark's reader does not know
 * that count, and NaN is its greatest value, so with such bounds {@code WHERE x > 1} would skip row
 * groups that match. The null count is kept.
 */
public final class FloatingPointStatistics {
  private FloatingPointStatistics() {}

  /** What parquet-java gathered for a page. Statistics of other types are returned as they are. */
  public static Statistics<?> from(Statistics<?> gathered) {
    if (gathered instanceof FloatStatistics floats) {
      return new OfFloats(floats);
    }
    return gathered instanceof DoubleStatistics doubles ? new OfDoubles(doubles) : gathered;
  }

  /** The statistics of the first {@code count} values, given as their IEEE bits. */
  static Statistics<?> of(PrimitiveType type, long[] bits, int count) {
    boolean single = type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.FLOAT;
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    int nans = 0;
    for (int i = 0; i < count; i++) {
      double value =
          single ? Float.intBitsToFloat((int) bits[i]) : Double.longBitsToDouble(bits[i]);
      if (value < min) {
        min = value;
      }
      if (value > max) {
        max = value;
      }
      if (Double.isNaN(value)) {
        nans++;
      }
    }
    Statistics<?> statistics = from(Statistics.createStats(type));
    statistics.incrementNanCount(nans);
    // updateStats widens a bound of zero to take in both signs.
    if (nans < count && single) {
      statistics.updateStats((float) min);
      statistics.updateStats((float) max);
    } else if (nans < count) {
      statistics.updateStats(min);
      statistics.updateStats(max);
    }
    return statistics;
  }

  /** The page store sums up a column in a {@link #copy} of its first page's statistics. */
  private static final class OfFloats extends FloatStatistics {
    OfFloats(FloatStatistics other) {
      super(other);
    }

    @Override
    public boolean hasNonNullValue() {
      return getNanCount() <= 0 && super.hasNonNullValue();
    }

    @Override
    public FloatStatistics copy() {
      return new OfFloats(this);
    }
  }

  private static final class OfDoubles extends DoubleStatistics {
    OfDoubles(DoubleStatistics other) {
      super(other);
    }

    @Override
    public boolean hasNonNullValue() {
      return getNanCount() <= 0 && super.hasNonNullValue();
    }

    @Override
    public DoubleStatistics copy() {
      return new OfDoubles(this);
    }
  }
}
