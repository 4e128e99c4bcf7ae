package dev.writepath.format.parquet.shred;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ScalarType;
import dev.writepath.format.parquet.calendar.Int96;
import dev.writepath.format.parquet.calendar.Rebase;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Chooses how the values of a vector become those of a physical type. */
public record ValueEncoders(Rebase datetimeRebase, Rebase int96Rebase) {
  private static final long THOUSAND = 1000;

  /** Writes one value, which is not null. Used by one thread. */
  @FunctionalInterface
  interface Encoder {
    void write(ColumnVector vector, int row, ColumnWriter leaf, int repetition, int definition);
  }

  /** Whether the values of that column are checked against the hybrid calendar, or moved to it. */
  public boolean rebases(DataType source, PrimitiveType stored) {
    Rebase rebase =
        stored.getPrimitiveTypeName() == PrimitiveTypeName.INT96 ? int96Rebase : datetimeRebase;
    return (source == ScalarType.DATE || source == ScalarType.TIMESTAMP)
        && rebase.mode() != Rebase.Mode.CORRECTED;
  }

  Encoder of(DataType source, PrimitiveType stored) {
    LongUnaryOperator number = conversion(source, stored);
    return switch (stored.getPrimitiveTypeName()) {
      case BOOLEAN -> (vector, row, leaf, r, d) -> leaf.write(bits(vector, row) != 0, r, d);
      case INT32 ->
          (vector, row, leaf, r, d) ->
              leaf.write((int) number.applyAsLong(bits(vector, row)), r, d);
      case INT64 ->
          (vector, row, leaf, r, d) -> leaf.write(number.applyAsLong(bits(vector, row)), r, d);
      case FLOAT ->
          (vector, row, leaf, r, d) -> leaf.write(((FixedVector) vector).getFloat(row), r, d);
      case DOUBLE ->
          (vector, row, leaf, r, d) -> leaf.write(((FixedVector) vector).getDouble(row), r, d);
      case BINARY -> (vector, row, leaf, r, d) -> leaf.write(view((BytesVector) vector, row), r, d);
      case INT96 -> int96();
      case FIXED_LEN_BYTE_ARRAY -> decimalBytes(stored.getTypeLength());
    };
  }

  private LongUnaryOperator conversion(DataType source, PrimitiveType stored) {
    if (source == ScalarType.DATE) {
      return datetimeRebase::writeDays;
    }
    if (source != ScalarType.TIMESTAMP) {
      return LongUnaryOperator.identity();
    }
    return stored.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation timestamp
            && timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS
        ? micros -> Math.floorDiv(datetimeRebase.writeMicros(micros), THOUSAND)
        : datetimeRebase::writeMicros;
  }

  private Encoder int96() {
    byte[] bytes = new byte[Int96.BYTES];
    ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    return (vector, row, leaf, repetition, definition) -> {
      long micros = int96Rebase.writeMicros(bits(vector, row));
      buffer.putLong(0, Int96.nanoOfDay(micros)).putInt(Long.BYTES, Int96.julianDay(micros));
      leaf.write(Binary.fromReusedByteArray(bytes), repetition, definition);
    };
  }

  /** High bytes first, with the sign repeated in front. */
  private static Encoder decimalBytes(int width) {
    byte[] bytes = new byte[width];
    return (vector, row, leaf, repetition, definition) -> {
      if (vector instanceof BytesVector wide) {
        int padding = width - wide.length(row);
        Arrays.fill(bytes, 0, padding, (byte) (wide.data()[wide.start(row)] < 0 ? -1 : 0));
        System.arraycopy(wide.data(), wide.start(row), bytes, padding, wide.length(row));
      } else {
        long rest = bits(vector, row);
        for (int i = width - 1; i >= 0; i--, rest >>= Byte.SIZE) {
          bytes[i] = (byte) rest;
        }
      }
      leaf.write(Binary.fromReusedByteArray(bytes), repetition, definition);
    };
  }

  private static long bits(ColumnVector vector, int row) {
    return ((FixedVector) vector).getLong(row);
  }

  private static Binary view(BytesVector vector, int row) {
    return Binary.fromReusedByteArray(vector.data(), vector.start(row), vector.length(row));
  }
}
