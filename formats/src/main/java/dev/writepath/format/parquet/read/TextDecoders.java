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
import java.util.function.ToLongFunction;
import org.apache.parquet.column.ColumnReader;

/** Spells the values for which there is no type here, or none in a table, with every digit. */
final class TextDecoders {
  private TextDecoders() {}

  /**
   * Such as {@code 08:30:00} and {@code 23:59:59.25}, whatever the unit. A value outside the day
   * keeps its hours and its sign, since fastparquet stores durations as times.
   */
  static ValueDecoder time(ToLongFunction<ColumnReader> count, TimeUnit unit) {
    long perSecond = unit.convert(1, TimeUnit.SECONDS);
    StringBuilder text = new StringBuilder();
    return of(
        reader -> {
          long value = count.applyAsLong(reader);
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

  static ValueDecoder uuid() {
    return of(
        reader -> {
          ByteBuffer bytes = ByteBuffer.wrap(reader.getBinary().getBytes());
          return new UUID(bytes.getLong(), bytes.getLong()).toString();
        });
  }

  static ValueDecoder decimal(int scale) {
    return of(
        reader ->
            new BigDecimal(new BigInteger(reader.getBinary().getBytes()), scale).toPlainString());
  }

  /** The literal that CSV and JSON output have, which reads back as the interval. */
  static ValueDecoder interval(ToLongFunction<ColumnReader> count, IntervalType type) {
    ColumnBatch one = new ColumnBatch(StructType.of(new Field("value", type)));
    return of(
        reader -> {
          one.clear();
          ((FixedVector) one.column(0)).appendLong(count.applyAsLong(reader));
          return IntervalPrinter.text(one.column(0), 0);
        });
  }

  private static ValueDecoder of(Function<ColumnReader, String> text) {
    return (reader, vector) -> ((BytesVector) vector).appendString(text.apply(reader));
  }

  private static void appendTwoDigits(StringBuilder text, long value) {
    text.append(value < 10 ? "0" : "").append(value);
  }
}
