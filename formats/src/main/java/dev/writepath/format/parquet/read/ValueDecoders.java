package dev.writepath.format.parquet.read;

import dev.writepath.data.BytesVector;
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
import java.util.function.ToLongFunction;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.io.api.Binary;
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
  private final ValueBytes bytes = new ValueBytes();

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
      return (reader, vector) -> {
        throw new ParquetDecodingException(
            "the column %s has the null type and a value"
                .formatted(String.join(".", column.getPath())));
      };
    }
    return switch (wanted.kind()) {
      case BOOLEAN -> fixed(reader -> reader.getBoolean() ? 1 : 0);
      case BYTE -> fixed(narrow(column, Byte.MAX_VALUE, wanted));
      case SHORT -> fixed(narrow(column, Short.MAX_VALUE, wanted));
      case INT, YEAR_MONTH_INTERVAL -> fixed(ColumnReader::getInteger);
      case LONG -> fixed(integer(type));
      case DAY_TIME_INTERVAL -> fixed(interval(column));
      case FLOAT -> asFloat(type);
      case DOUBLE -> asDouble(type);
      case DECIMAL ->
          new DecimalDecoder(
              type,
              stored instanceof DecimalType decimal ? decimal.scale() : 0,
              (DecimalType) wanted,
              problem -> doesNotFit(column, problem));
      case STRING -> text(column);
      case BINARY ->
          stored == ScalarType.STRING ? text(column) : copy(column, /* checksText= */ false);
      case DATE -> fixed(reader -> datetimeRebase.readDays(reader.getInteger()));
      case TIMESTAMP -> fixed(timestamp(column));
      case TIMESTAMP_NTZ -> fixed(micros(column));
      case ARRAY, MAP, STRUCT -> throw new IllegalArgumentException(wanted.sql());
    };
  }

  WriteException doesNotFit(ColumnDescriptor column, String problem) {
    return Condition.VALUE_DOES_NOT_FIT.error(
        "The column %s of %s holds %s", String.join(".", column.getPath()), types.file(), problem);
  }

  private static ValueDecoder fixed(ToLongFunction<ColumnReader> value) {
    return (reader, vector) -> ((FixedVector) vector).appendLong(value.applyAsLong(reader));
  }

  private static ToLongFunction<ColumnReader> integer(PrimitiveType type) {
    if (type.getPrimitiveTypeName() == PrimitiveTypeName.INT64) {
      return ColumnReader::getLong;
    }
    return isSigned(type)
        ? ColumnReader::getInteger
        : reader -> Integer.toUnsignedLong(reader.getInteger());
  }

  private ToLongFunction<ColumnReader> narrow(ColumnDescriptor column, int most, DataType wanted) {
    return reader -> {
      int value = reader.getInteger();
      if (value > most || value < -most - 1) {
        throw doesNotFit(
            column,
            "%d, which is too large for %s. Declare it INT.".formatted(value, wanted.sql()));
      }
      return value;
    };
  }

  private static ValueDecoder asFloat(PrimitiveType type) {
    return type.getPrimitiveTypeName() == PrimitiveTypeName.FLOAT
        ? (reader, vector) -> ((FixedVector) vector).appendFloat(reader.getFloat())
        : (reader, vector) -> ((FixedVector) vector).appendFloat(float16(reader));
  }

  /** A sign, five bits of exponent and ten of fraction. Java has this from version 20 on. */
  private static float float16(ColumnReader reader) {
    short bits = reader.getBinary().get2BytesLittleEndian();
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
    ToLongFunction<ColumnReader> integer = integer(type);
    return switch (type.getPrimitiveTypeName()) {
      case DOUBLE -> fixed(reader -> Double.doubleToLongBits(reader.getDouble()));
      case FLOAT -> fixed(reader -> Double.doubleToLongBits(reader.getFloat()));
      case FIXED_LEN_BYTE_ARRAY -> fixed(reader -> Double.doubleToLongBits(float16(reader)));
      default -> fixed(reader -> Double.doubleToLongBits((double) integer.applyAsLong(reader)));
    };
  }

  private ValueDecoder text(ColumnDescriptor column) {
    PrimitiveType type = column.getPrimitiveType();
    LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
    if (annotation instanceof TimeLogicalTypeAnnotation) {
      return TextDecoders.time(integer(type), types.unit(column).orElseThrow());
    }
    if (annotation instanceof UUIDLogicalTypeAnnotation) {
      return TextDecoders.uuid();
    }
    if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
      return TextDecoders.decimal(decimal.getScale());
    }
    return types
        .interval(column)
        .map(interval -> TextDecoders.interval(interval(column), interval))
        .orElseGet(() -> copy(column, /* checksText= */ annotation == null));
  }

  /** The months or microseconds of an interval. */
  private ToLongFunction<ColumnReader> interval(ColumnDescriptor column) {
    TimeUnit unit = types.durations().get(column);
    if (unit == null) {
      return integer(column.getPrimitiveType());
    }
    if (unit == TimeUnit.NANOSECONDS) {
      return reader -> {
        long nanos = reader.getLong();
        if (nanos % THOUSAND != 0 && !truncateNanos) {
          throw tooFine(column, "a duration with nanoseconds, and an interval");
        }
        return nanos / THOUSAND;
      };
    }
    long factor = unit.toMicros(1);
    return reader -> {
      try {
        return Math.multiplyExact(reader.getLong(), factor);
      } catch (ArithmeticException e) {
        throw doesNotFit(
            column,
            "a duration of more than 292,000 years, which no interval can. Declare it BIGINT.");
      }
    };
  }

  private ValueDecoder copy(ColumnDescriptor column, boolean checksText) {
    return (reader, vector) -> {
      bytes.load(reader.getBinary());
      if (checksText && !Utf8.isValid(bytes.array(), 0, bytes.length())) {
        throw doesNotFit(column, "bytes that are not UTF-8 text. Read it as BINARY.");
      }
      ((BytesVector) vector).append(bytes.array(), 0, bytes.length());
    };
  }

  private ToLongFunction<ColumnReader> timestamp(ColumnDescriptor column) {
    if (column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
      return reader -> int96Rebase.readMicros(int96Micros(column, reader.getBinary()));
    }
    ToLongFunction<ColumnReader> micros = micros(column);
    return reader -> datetimeRebase.readMicros(micros.applyAsLong(reader));
  }

  private ToLongFunction<ColumnReader> micros(ColumnDescriptor column) {
    LogicalTypeAnnotation annotation = column.getPrimitiveType().getLogicalTypeAnnotation();
    return switch (((TimestampLogicalTypeAnnotation) annotation).getUnit()) {
      case MILLIS -> reader -> fromMillis(column, reader.getLong());
      case MICROS -> ColumnReader::getLong;
      case NANOS -> reader -> fromNanos(column, reader.getLong());
    };
  }

  private long int96Micros(ColumnDescriptor column, Binary value) {
    bytes.load(value);
    long day = bytes.littleEndian(Long.BYTES, bytes.length());
    if (!Int96.isInRange(day)) {
      throw outOfRange(column);
    }
    return Int96.micros(day, fromNanos(column, bytes.littleEndian(0, Long.BYTES)));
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
