package dev.writepath.format.parquet.page;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.format.parquet.calendar.Int96;
import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** The values of a {@link FixedVector}, which take their stored form only when written. */
final class LongList implements ValueList {
  private static final long MICROS_PER_MILLI = 1000;

  private final PrimitiveType type;
  private final PrimitiveTypeName physical;
  private final int bitsEach;
  private final boolean storesMillis;
  private long[] values = new long[0];
  private int size;

  LongList(PrimitiveType type) {
    this.type = type;
    physical = type.getPrimitiveTypeName();
    bitsEach =
        switch (physical) {
          case BOOLEAN -> 1;
          case INT32, FLOAT -> Integer.SIZE;
          case INT64, DOUBLE -> Long.SIZE;
          case INT96 -> Long.SIZE + Integer.SIZE;
          case FIXED_LEN_BYTE_ARRAY -> type.getTypeLength() * Byte.SIZE;
          case BINARY -> throw new IllegalArgumentException(type + " has no fixed width");
        };
    storesMillis =
        type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation timestamp
            && timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int rowsThatFit(ColumnVector vector, int from, int to, long room) {
    return (int) Math.min(to - from, room * Byte.SIZE / bitsEach);
  }

  @Override
  public void append(ColumnVector vector, int from, int to) {
    long[] source = ((FixedVector) vector).values();
    reserve(to - from);
    int end = size;
    if (vector.hasNulls()) {
      for (int row = from; row < to; row++) {
        values[end] = source[row];
        end += vector.isNull(row) ? 0 : 1;
      }
    } else {
      System.arraycopy(source, from, values, end, to - from);
      end += to - from;
    }
    if (storesMillis) {
      for (int i = size; i < end; i++) {
        values[i] = Math.floorDiv(values[i], MICROS_PER_MILLI);
      }
    }
    size = end;
  }

  @Override
  public void appendFrom(ValueList other, int index) {
    reserve(1);
    values[size++] = ((LongList) other).values[index];
  }

  @Override
  public void truncate(int newSize) {
    size = newSize;
  }

  @Override
  public void identify(int from, int to, KeyTable keys, ValueList entries, int[] ids) {
    LongList known = (LongList) entries;
    for (int i = from; i < to; i++) {
      ids[i] = keys.idOf(values[i]);
      if (ids[i] == known.size) {
        known.appendFrom(this, i);
      }
    }
  }

  @Override
  public long plainBytes() {
    return plainBytes(size);
  }

  @Override
  public void writePlain(PageBuffer out) {
    writePlain(values, size, out);
  }

  @Override
  public Statistics<?> statistics() {
    if (physical == PrimitiveTypeName.FLOAT || physical == PrimitiveTypeName.DOUBLE) {
      return FloatingPointStatistics.of(type, values, size);
    }
    Statistics<?> statistics = Statistics.createStats(type);
    if (size > 0) {
      long min = values[0];
      long max = min;
      for (int i = 1; i < size; i++) {
        min = Math.min(min, values[i]);
        max = Math.max(max, values[i]);
      }
      if (physical == PrimitiveTypeName.INT96) {
        // Its bytes do not sort by time. A footer gives its bounds only if they are equal, and
        // merging pages gets that right only from bounds in the order of the bytes.
        statistics.updateStats(Binary.fromConstantByteArray(toPlain(min)));
        statistics.updateStats(Binary.fromConstantByteArray(toPlain(max)));
      } else {
        statistics.setMinMaxFromBytes(toPlain(min), toPlain(max));
      }
    }
    return statistics;
  }

  @Override
  public long memoryBytes() {
    return (long) values.length * Long.BYTES;
  }

  private void reserve(int more) {
    if (more > values.length - size) {
      values = Arrays.copyOf(values, PageBuffer.grownCapacity(values.length, (long) size + more));
    }
  }

  private long plainBytes(int count) {
    return ((long) count * bitsEach + 7) / Byte.SIZE;
  }

  private byte[] toPlain(long value) {
    PageBuffer out = new PageBuffer();
    writePlain(new long[] {value}, 1, out);
    return Arrays.copyOf(out.array(), out.size());
  }

  private void writePlain(long[] source, int count, PageBuffer out) {
    int at = out.extend(plainBytes(count));
    byte[] target = out.array();
    switch (physical) {
      case BOOLEAN -> writeBits(source, count, target, at);
      case INT32, FLOAT -> writeInts(source, count, target, at);
      case INT64, DOUBLE -> writeLongs(source, count, target, at);
      case INT96 -> writeJulianTimestamps(source, count, target, at);
      default -> writeBigEndian(source, count, target, at);
    }
  }

  private static void writeBits(long[] source, int count, byte[] target, int at) {
    for (int first = 0; first < count; first += Long.SIZE) {
      long word = 0;
      for (int bit = Math.min(Long.SIZE, count - first) - 1; bit >= 0; bit--) {
        word = word << 1 | source[first + bit];
      }
      PageBuffer.setLong(target, at + first / Byte.SIZE, word);
    }
  }

  private static void writeInts(long[] source, int count, byte[] target, int at) {
    for (int i = 0; i < count; i++) {
      PageBuffer.setInt(target, at + i * Integer.BYTES, (int) source[i]);
    }
  }

  private static void writeLongs(long[] source, int count, byte[] target, int at) {
    for (int i = 0; i < count; i++) {
      PageBuffer.setLong(target, at + i * Long.BYTES, source[i]);
    }
  }

  private static void writeJulianTimestamps(long[] micros, int count, byte[] target, int start) {
    for (int i = 0, at = start; i < count; i++, at += Int96.BYTES) {
      PageBuffer.setLong(target, at, Int96.nanoOfDay(micros[i]));
      PageBuffer.setInt(target, at + Long.BYTES, Int96.julianDay(micros[i]));
    }
  }

  private void writeBigEndian(long[] source, int count, byte[] target, int at) {
    int width = type.getTypeLength();
    for (int i = 0; i < count; i++) {
      long highBytesFirst = Long.reverseBytes(source[i] << (Long.SIZE - bitsEach));
      PageBuffer.setLong(target, at + i * width, highBytesFirst);
    }
  }
}
