package dev.writepath.layout;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DecimalType;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.value.print.InstantOffsets;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.ZoneId;

/** Computes the values of one {@link PartitionLevel}, a batch at a time. Used by one thread. */
public final class DerivedValues {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long SECONDS_PER_HOUR = 3600;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final int MONTHS_PER_YEAR = 12;

  private final PartitionLevel level;
  private final PartitionTransform.Kind kind;
  private final int argument;
  private final InstantOffsets offsets;
  private final ColumnVector values;

  /**
   * @param zone where a {@code TIMESTAMP} is read off the clock, which for a table is UTC
   */
  public DerivedValues(PartitionLevel level, StructType schema, ZoneId zone) {
    this.level = level;
    this.kind = level.transform().kind();
    this.argument = level.transform().argument();
    this.offsets = new InstantOffsets(zone);
    this.values = ColumnVector.of(level.transform().resultType(level.sourceIn(schema).type()));
  }

  /** The value for each row, valid until the next call. */
  public ColumnVector of(ColumnBatch batch) {
    ColumnVector source = level.sourceIn(batch);
    if (kind == PartitionTransform.Kind.IDENTITY) {
      return source;
    }
    values.truncate(0);
    for (int row = 0; row < batch.size(); row++) {
      if (source.isNull(row)) {
        values.appendNull();
      } else if (kind == PartitionTransform.Kind.TRUNCATE) {
        appendTruncated(source, row);
      } else if (kind == PartitionTransform.Kind.BUCKET) {
        ((FixedVector) values).appendLong((hash(source, row) & Integer.MAX_VALUE) % argument);
      } else {
        ((FixedVector) values).appendLong(unitsOf(clockSeconds((FixedVector) source, row)));
      }
    }
    return values;
  }

  private long clockSeconds(FixedVector source, int row) {
    if (source.type() == ScalarType.DATE) {
      return source.getLong(row) * SECONDS_PER_DAY;
    }
    long second = Math.floorDiv(source.getLong(row), MICROS_PER_SECOND);
    return source.type() == ScalarType.TIMESTAMP ? second + offsets.at(second) : second;
  }

  private int unitsOf(long clockSeconds) {
    if (kind == PartitionTransform.Kind.HOUR) {
      return (int) Math.floorDiv(clockSeconds, SECONDS_PER_HOUR);
    }
    int day = (int) Math.floorDiv(clockSeconds, SECONDS_PER_DAY);
    if (kind == PartitionTransform.Kind.DAY) {
      return day;
    }
    LocalDate date = LocalDate.ofEpochDay(day);
    int years = date.getYear() - PartitionTransform.EPOCH_YEAR;
    return kind == PartitionTransform.Kind.YEAR
        ? years
        : years * MONTHS_PER_YEAR + date.getMonthValue() - 1;
  }

  /** An int is hashed as a long and a decimal by its digits, so that promotion moves no row. */
  private static int hash(ColumnVector source, int row) {
    if (source instanceof BytesVector bytes) {
      return Murmur3.standardHash(bytes.data(), bytes.start(row), bytes.length(row));
    }
    long value = ((FixedVector) source).getLong(row);
    if (source.type() instanceof DecimalType) {
      byte[] unscaled = BigInteger.valueOf(value).toByteArray();
      return Murmur3.standardHash(unscaled, 0, unscaled.length);
    }
    return Murmur3.hashLong(value, 0);
  }

  private void appendTruncated(ColumnVector source, int row) {
    if (source instanceof FixedVector numbers) {
      ((FixedVector) values).appendLong(truncate(numbers.getLong(row)));
      return;
    }
    BytesVector bytes = (BytesVector) source;
    if (source.type() instanceof DecimalType) {
      BigInteger unscaled = new BigInteger(bytes.data(), bytes.start(row), bytes.length(row));
      ((BytesVector) values)
          .append(unscaled.subtract(unscaled.mod(BigInteger.valueOf(argument))).toByteArray());
    } else {
      int length =
          source.type() == ScalarType.STRING
              ? lengthOfCodePoints(bytes, row)
              : Math.min(argument, bytes.length(row));
      ((BytesVector) values).append(bytes.data(), bytes.start(row), length);
    }
  }

  /** An int overflows as it does in Iceberg, whose readers prune by their own result. */
  private long truncate(long value) {
    if (values.type() != ScalarType.INT) {
      return value - Math.floorMod(value, argument);
    }
    int number = (int) value;
    int truncated = number - (number % argument + argument) % argument;
    return truncated;
  }

  private int lengthOfCodePoints(BytesVector text, int row) {
    int seen = 0;
    for (int at = 0; at < text.length(row); at++) {
      boolean startsCodePoint = (text.data()[text.start(row) + at] & 0xc0) != 0x80;
      if (startsCodePoint && seen++ == argument) {
        return at;
      }
    }
    return text.length(row);
  }
}
