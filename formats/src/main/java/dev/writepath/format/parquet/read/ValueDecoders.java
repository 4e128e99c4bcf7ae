package dev.writepath.format.parquet.read;

import static dev.writepath.format.parquet.read.ValueDecoder.AS_STORED;
import static dev.writepath.format.parquet.read.ValueDecoder.converting;
import static dev.writepath.format.parquet.read.ValueDecoder.inPlace;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.DecimalType;
import dev.writepath.data.FixedVector;
import dev.writepath.data.NullType;
import dev.writepath.data.ScalarType;
import dev.writepath.format.parquet.calendar.Int96;
import dev.writepath.format.parquet.calendar.Rebase;
import dev.writepath.format.value.Utf8;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Chooses how the stored values of one file become those of the wanted types. */
final class ValueDecoders {
  private static final long THOUSAND = 1000;

  private final ParquetToSparkSchemaConverter types;
  private final boolean truncateNanos;
  private final Rebase datetimeRebase;
  private final Rebase int96Rebase;

  ValueDecoders(ParquetToSparkSchemaConverter types, Map<String, String> footerKeys) {
    this.types = types;
    ReadOptions options = types.options();
    truncateNanos = options.truncateNanos;
    datetimeRebase = options.datetimeRebase(footerKeys);
    int96Rebase = options.int96Rebase(footerKeys);
  }

  static boolean isSigned(PrimitiveType type) {
    return !(type.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer)
        || integer.isSigned();
  }

  /** A decoder for a column of the type {@code stored}, which widens to {@code wanted}. */
  ValueDecoder of(ColumnDescriptor column, DataType stored, DataType wanted) {
    PrimitiveType type = column.getPrimitiveType();
    if (stored == NullType.VOID) {
      return (values, count, vector) -> {
        if (count > 0) {
          throw new ParquetDecodingException(
              "the column %s has the null type and a value"
                  .formatted(String.join(".", column.getPath())));
        }
      };
    }
    return switch (wanted.kind()) {
      case BOOLEAN, INT, YEAR_MONTH_INTERVAL -> AS_STORED;
      case BYTE -> inPlace(narrow(column, Byte.MAX_VALUE, wanted));
      case SHORT -> inPlace(narrow(column, Short.MAX_VALUE, wanted));
      case LONG -> isSigned(type) ? AS_STORED : inPlace(integer(type));
      case DAY_TIME_INTERVAL -> inPlace(interval(column));
      case FLOAT -> asFloat(type);
      case DOUBLE -> asDouble(type);
      case DECIMAL ->
          DecimalDecoder.of(
              type,
              stored instanceof DecimalType decimal ? decimal.scale() : 0,
              (DecimalType) wanted,
              problem -> doesNotFit(column, problem));
      case STRING -> text(column);
      case BINARY -> stored == ScalarType.STRING ? text(column) : AS_STORED;
      case DATE ->
          datetimeRebase.mode() == Rebase.Mode.CORRECTED
              ? AS_STORED
              : inPlace(datetimeRebase::readDays);
      case TIMESTAMP -> timestamp(column);
      case TIMESTAMP_NTZ -> inPlace(micros(column));
      case ARRAY, MAP, STRUCT -> throw new IllegalArgumentException(wanted.sql());
    };
  }

  WriteException doesNotFit(ColumnDescriptor column, String problem) {
    return Condition.VALUE_DOES_NOT_FIT.error(
        "The column %s of %s holds %s", String.join(".", column.getPath()), types.file(), problem);
  }

  private static LongUnaryOperator integer(PrimitiveType type) {
    return isSigned(type) || type.getPrimitiveTypeName() == PrimitiveTypeName.INT64
        ? LongUnaryOperator.identity()
        : bits -> Integer.toUnsignedLong((int) bits);
  }

  private LongUnaryOperator narrow(ColumnDescriptor column, int most, DataType wanted) {
    return value -> {
      if (value > most || value < -most - 1) {
        throw doesNotFit(
            column,
            "%d, which is too large for %s. Declare it INT.".formatted(value, wanted.sql()));
      }
      return value;
    };
  }

  /** Going through the number gives every NaN the same bits, as vectors require. */
  private static ValueDecoder asFloat(PrimitiveType type) {
    return type.getPrimitiveTypeName() == PrimitiveTypeName.FLOAT
        ? inPlace(bits -> Float.floatToIntBits(Float.intBitsToFloat((int) bits)))
        : converting(
            type,
            (stored, row, vector) -> ((FixedVector) vector).appendFloat(float16(stored, row)));
  }

  /** A sign, five bits of exponent and ten of fraction. Java has this from version 20 on. */
  private static float float16(ColumnVector stored, int row) {
    short bits = (short) littleEndian(stored, row, 0, Short.BYTES);
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    float size =
        switch (exponent) {
          case 0 -> Math.scalb((float) fraction, -24);
          case 0x1F -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
          default -> Math.scalb((float) (0x400 | fraction), exponent - 25);
        };
    return bits < 0 ? -size : size;
  }

  private static ValueDecoder asDouble(PrimitiveType type) {
    LongUnaryOperator integer = integer(type);
    return switch (type.getPrimitiveTypeName()) {
      case DOUBLE -> inPlace(bits -> Double.doubleToLongBits(Double.longBitsToDouble(bits)));
      case FLOAT -> inPlace(bits -> Double.doubleToLongBits(Float.intBitsToFloat((int) bits)));
      case FIXED_LEN_BYTE_ARRAY ->
          converting(
              type,
              (stored, row, vector) -> ((FixedVector) vector).appendDouble(float16(stored, row)));
      default -> inPlace(bits -> Double.doubleToLongBits((double) integer.applyAsLong(bits)));
    };
  }

  private ValueDecoder text(ColumnDescriptor column) {
    PrimitiveType type = column.getPrimitiveType();
    LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
    if (annotation instanceof TimeLogicalTypeAnnotation) {
      return TextDecoders.time(type, integer(type), types.unit(column).orElseThrow());
    }
    if (annotation instanceof UUIDLogicalTypeAnnotation) {
      return TextDecoders.uuid(type);
    }
    if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
      return TextDecoders.decimal(type, decimal.getScale());
    }
    return types
        .interval(column)
        .map(interval -> TextDecoders.interval(type, interval(column), interval))
        .orElseGet(() -> annotation == null ? checkedText(column) : AS_STORED);
  }

  /** The months or microseconds of an interval. */
  private LongUnaryOperator interval(ColumnDescriptor column) {
    TimeUnit unit = types.durations().get(column);
    if (unit == null) {
      return integer(column.getPrimitiveType());
    }
    if (unit == TimeUnit.NANOSECONDS) {
      return nanos -> {
        if (nanos % THOUSAND != 0 && !truncateNanos) {
          throw tooFine(column, "a duration with nanoseconds, and an interval");
        }
        return nanos / THOUSAND;
      };
    }
    long factor = unit.toMicros(1);
    return count -> {
      try {
        return Math.multiplyExact(count, factor);
      } catch (ArithmeticException e) {
        throw doesNotFit(
            column,
            "a duration of more than 292,000 years, which no interval can. Declare it BIGINT.");
      }
    };
  }

  private ValueDecoder checkedText(ColumnDescriptor column) {
    return (values, count, vector) -> {
      values.appendTo(vector, count);
      BytesVector text = (BytesVector) vector;
      for (int row = text.size() - count; row < text.size(); row++) {
        if (!Utf8.isValid(text.data(), text.start(row), text.start(row + 1))) {
          throw doesNotFit(column, "bytes that are not UTF-8 text. Read it as BINARY.");
        }
      }
    };
  }

  private ValueDecoder timestamp(ColumnDescriptor column) {
    if (column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
      return converting(
          column.getPrimitiveType(),
          (stored, row, vector) ->
              ((FixedVector) vector)
                  .appendLong(int96Rebase.readMicros(int96Micros(column, stored, row))));
    }
    LongUnaryOperator micros = micros(column);
    return inPlace(count -> datetimeRebase.readMicros(micros.applyAsLong(count)));
  }

  private LongUnaryOperator micros(ColumnDescriptor column) {
    LogicalTypeAnnotation annotation = column.getPrimitiveType().getLogicalTypeAnnotation();
    return switch (((TimestampLogicalTypeAnnotation) annotation).getUnit()) {
      case MILLIS -> millis -> fromMillis(column, millis);
      case MICROS -> LongUnaryOperator.identity();
      case NANOS -> nanos -> fromNanos(column, nanos);
    };
  }

  private long int96Micros(ColumnDescriptor column, ColumnVector stored, int row) {
    long day = littleEndian(stored, row, Long.BYTES, Int96.BYTES);
    if (!Int96.isInRange(day)) {
      throw outOfRange(column);
    }
    return Int96.micros(day, fromNanos(column, littleEndian(stored, row, 0, Long.BYTES)));
  }

  /** The signed number in a range of one value's bytes. */
  private static long littleEndian(ColumnVector stored, int row, int from, int to) {
    byte[] bytes = ((BytesVector) stored).data();
    int start = ((BytesVector) stored).start(row);
    long value = bytes[start + to - 1];
    for (int i = to - 2; i >= from; i--) {
      value = value << Byte.SIZE | (bytes[start + i] & 0xFF);
    }
    return value;
  }

  private long fromMillis(ColumnDescriptor column, long millis) {
    if (millis > Long.MAX_VALUE / THOUSAND || millis < Long.MIN_VALUE / THOUSAND) {
      throw outOfRange(column);
    }
    return millis * THOUSAND;
  }

  private long fromNanos(ColumnDescriptor column, long nanos) {
    if (nanos % THOUSAND != 0 && !truncateNanos) {
      throw tooFine(column, "a time with nanoseconds, and a timestamp");
    }
    return Math.floorDiv(nanos, THOUSAND);
  }

  private WriteException tooFine(ColumnDescriptor column, String what) {
    return doesNotFit(
        column,
        what
            + " ends at microseconds. To drop the last three digits, use --input-option truncateNanos=true.");
  }

  private WriteException outOfRange(ColumnDescriptor column) {
    return doesNotFit(column, "a time more than 292,000 years from 1970, which no timestamp can.");
  }
}
