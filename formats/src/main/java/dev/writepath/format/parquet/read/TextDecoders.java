package dev.writepath.format.parquet.read;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Field;
import dev.writepath.data.FixedVector;
import dev.writepath.data.IntervalType;
import dev.writepath.data.StructType;
import dev.writepath.format.value.IntervalPrinter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.schema.PrimitiveType;

/** Spells the values for which there is no type here, or none in a table, with every digit. */
final class TextDecoders {
  private TextDecoders() {}

  /**
   * Such as {@code 08:30:00} and {@code 23:59:59.25}, whatever the unit. A value outside the day
   * keeps its hours and its sign, since fastparquet stores durations as times.
   */
  static ValueDecoder time(PrimitiveType type, LongUnaryOperator count, TimeUnit unit) {
    long perSecond = unit.convert(1, TimeUnit.SECONDS);
    StringBuilder text = new StringBuilder();
    return ofNumbers(
        type,
        stored -> {
          long value = count.applyAsLong(stored);
          long seconds = Math.abs(value / perSecond);
          text.setLength(0);
          appendTwoDigits(text.append(value < 0 ? "-" : ""), seconds / 3600);
          appendTwoDigits(text.append(':'), seconds / 60 % 60);
          appendTwoDigits(text.append(':'), seconds % 60);
          long rest = Math.abs(value % perSecond);
          text.append(rest > 0 ? "." : "");
          for (long place = perSecond / 10; rest > 0; place /= 10) {
            text.append(rest / place);
            rest %= place;
          }
          return text.toString();
        });
  }

  static ValueDecoder uuid(PrimitiveType type) {
    return ofBytes(
        type,
        stored -> {
          ByteBuffer bytes = ByteBuffer.wrap(stored);
          return new UUID(bytes.getLong(), bytes.getLong()).toString();
        });
  }

  static ValueDecoder decimal(PrimitiveType type, int scale) {
    return ofBytes(type, stored -> new BigDecimal(new BigInteger(stored), scale).toPlainString());
  }

  /** The literal that CSV and JSON output have, which reads back as the interval. */
  static ValueDecoder interval(PrimitiveType type, LongUnaryOperator count, IntervalType interval) {
    ColumnBatch one = new ColumnBatch(StructType.of(new Field("value", interval)));
    return ofNumbers(
        type,
        stored -> {
          one.clear();
          ((FixedVector) one.column(0)).appendLong(count.applyAsLong(stored));
          return IntervalPrinter.text(one.column(0), 0);
        });
  }

  private static ValueDecoder ofNumbers(PrimitiveType type, LongFunction<String> text) {
    return ValueDecoder.converting(
        type,
        (stored, row, vector) ->
            ((BytesVector) vector).appendString(text.apply(((FixedVector) stored).getLong(row))));
  }

  private static ValueDecoder ofBytes(PrimitiveType type, Function<byte[], String> text) {
    return ValueDecoder.converting(
        type,
        (stored, row, vector) ->
            ((BytesVector) vector).appendString(text.apply(((BytesVector) stored).getBytes(row))));
  }

  private static void appendTwoDigits(StringBuilder text, long value) {
    text.append(value < 10 ? "0" : "").append(value);
  }
}
