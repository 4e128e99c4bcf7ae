package dev.writepath.format.parquet.page;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.job.Condition;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.internal.column.columnindex.BinaryTruncator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;

/** The values of a {@link BytesVector}: strings, binary, or decimals padded to a fixed width. */
final class BytesList implements ValueList {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  /** How many of a value's bytes its {@link #head} holds. */
  private static final int HEAD_BYTES = Long.BYTES - 1;

  /**
   * A file's bounds stay in memory until its footer is written, so huge ones are cut. This is twice
   * what a footer takes, and so changes nothing that is written.
   */
  private static final int MAX_BOUND_BYTES = 8192;

  /** Leads from a key that another value holds to the next, and keeps the last byte. */
  private static final long NEXT_KEY = 1 << Byte.SIZE;

  private final PrimitiveType type;
  private final boolean decimal;

  /** Always a word longer than the values, so that one can be read at any of them. */
  private byte[] data = new byte[Long.BYTES];

  private int[] offsets = new int[1];
  private int size;

  BytesList(PrimitiveType type) {
    this.type = type;
    decimal = type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int rowsThatFit(ColumnVector vector, int from, int to, long room) {
    if (decimal) {
      return (int) Math.min(to - from, room / type.getTypeLength());
    }
    BytesVector source = (BytesVector) vector;
    if (plainBytes(source, from, to) <= room) {
      return to - from;
    }
    int rows = 0;
    while (plainBytes(source, from, from + rows + 1) <= room) {
      rows++;
    }
    return rows;
  }

  @Override
  public void append(ColumnVector vector, int from, int to) {
    if (decimal) {
      appendDecimals((BytesVector) vector, from, to);
    } else {
      appendAsTheyAre((BytesVector) vector, from, to);
    }
  }

  @Override
  public void appendFrom(ValueList other, int index) {
    BytesList source = (BytesList) other;
    int length = source.length(index);
    reserve(1, length);
    System.arraycopy(source.data, source.offsets[index], data, offsets[size], length);
    endValue(length);
  }

  @Override
  public void truncate(int newSize) {
    size = newSize;
  }

  /** A short value's {@link #head}, or else a hash whose last byte no head has. */
  long key(int index) {
    int length = length(index);
    if (length <= HEAD_BYTES) {
      return head(index);
    }
    int lastWord = offsets[index + 1] - Long.BYTES;
    long hash = length;
    for (int at = offsets[index]; at < lastWord; at += Long.BYTES) {
      hash = KeyTable.mix(hash ^ word(at));
    }
    return KeyTable.mix(hash ^ word(lastWord)) | 0xFF;
  }

  /** Whether two values whose keys are equal are equal themselves. */
  private boolean matches(int index, BytesList list, int otherIndex) {
    int length = length(index);
    if (length <= HEAD_BYTES) {
      return true;
    }
    if (length != list.length(otherIndex)) {
      return false;
    }
    int start = offsets[index];
    int otherStart = list.offsets[otherIndex];
    int lastWord = length - Long.BYTES;
    long difference = word(start + lastWord) ^ list.word(otherStart + lastWord);
    for (int at = 0; at < lastWord; at += Long.BYTES) {
      difference |= word(start + at) ^ list.word(otherStart + at);
    }
    return difference == 0;
  }

  @Override
  public void identify(int from, int to, KeyTable keys, ValueList entries, int[] ids) {
    BytesList known = (BytesList) entries;
    for (int i = from; i < to; i++) {
      long key = key(i);
      int id;
      do {
        id = keys.idOf(key);
        key += NEXT_KEY;
      } while (id < known.size && !matches(i, known, id));
      if (id == known.size) {
        known.appendFrom(this, i);
      }
      ids[i] = id;
    }
  }

  @Override
  public long plainBytes() {
    return offsets[size] + (decimal ? 0 : (long) size * Integer.BYTES);
  }

  @Override
  public void writePlain(PageBuffer out) {
    int at = out.extend(plainBytes());
    byte[] target = out.array();
    if (decimal) {
      System.arraycopy(data, 0, target, at, offsets[size]);
      return;
    }
    for (int i = 0; i < size; i++) {
      int length = length(i);
      PageBuffer.setInt(target, at, length);
      BytesVector.copyOverrunning(data, offsets[i], target, at + Integer.BYTES, length);
      at += Integer.BYTES + length;
    }
  }

  @Override
  public Statistics<?> statistics() {
    Statistics<?> statistics = Statistics.createStats(type);
    if (size == 0) {
      return statistics;
    }
    int min = 0;
    int max = 0;
    long minRank = rank(0);
    long maxRank = minRank;
    for (int i = 1; i < size; i++) {
      long rank = rank(i);
      boolean longer = length(i) > HEAD_BYTES;
      if (rank < minRank || (longer && rank == minRank && compare(i, min) < 0)) {
        min = i;
        minRank = rank;
      } else if (rank > maxRank || (longer && rank == maxRank && compare(i, max) > 0)) {
        max = i;
        maxRank = rank;
      }
    }
    BinaryTruncator truncator = BinaryTruncator.getTruncator(type);
    statistics.setMinMaxFromBytes(
        truncator.truncateMin(view(min), MAX_BOUND_BYTES).getBytes(),
        truncator.truncateMax(view(max), MAX_BOUND_BYTES).getBytes());
    return statistics;
  }

  @Override
  public long memoryBytes() {
    return data.length + (long) offsets.length * Integer.BYTES;
  }

  private static long plainBytes(BytesVector source, int from, int to) {
    return source.start(to) - source.start(from) + (long) (to - from) * Integer.BYTES;
  }

  private void appendAsTheyAre(BytesVector source, int from, int to) {
    int length = source.start(to) - source.start(from);
    if (length > PageOptions.MAX_BYTES) {
      throw Condition.INVALID_ARGUMENT.error(
          "The column %s has a value of %d bytes, and a Parquet page takes at most %d. "
              + "Split the value, or write another format.",
          type.getName(), length, PageOptions.MAX_BYTES);
    }
    reserve(to - from, length);
    // A null row has no bytes, so the range is copied whole.
    System.arraycopy(source.data(), source.start(from), data, offsets[size], length);
    int shift = offsets[size] - source.start(from);
    int count = size;
    for (int row = from; row < to; row++) {
      offsets[count + 1] = source.start(row + 1) + shift;
      count += source.isNull(row) ? 0 : 1;
    }
    size = count;
  }

  private void appendDecimals(BytesVector source, int from, int to) {
    int width = type.getTypeLength();
    reserve(to - from, (long) (to - from) * width);
    for (int row = from; row < to; row++) {
      if (!source.isNull(row)) {
        int digitsAt = offsets[size] + width - source.length(row);
        byte sign = (byte) (source.data()[source.start(row)] >> 7);
        Arrays.fill(data, offsets[size], digitsAt, sign);
        System.arraycopy(source.data(), source.start(row), data, digitsAt, source.length(row));
        endValue(width);
      }
    }
  }

  private void endValue(int length) {
    offsets[size + 1] = offsets[size] + length;
    size++;
  }

  private void reserve(int values, long bytes) {
    long offsetsNeeded = size + 1L + values;
    if (offsetsNeeded > offsets.length) {
      offsets = Arrays.copyOf(offsets, PageBuffer.grownCapacity(offsets.length, offsetsNeeded));
    }
    long dataNeeded = offsets[size] + bytes + Long.BYTES;
    if (dataNeeded > data.length) {
      data = Arrays.copyOf(data, PageBuffer.grownCapacity(data.length, dataNeeded));
    }
  }

  private int length(int index) {
    return offsets[index + 1] - offsets[index];
  }

  private long word(int at) {
    return (long) WORD.get(data, at);
  }

  /**
   * A value's first seven bytes, padded with zeros, and then its length, up to eight. Heads sort as
   * their values do, and tell short values apart entirely.
   */
  private long head(int index) {
    int length = length(index);
    long unused = -1L >>> (Math.min(length, HEAD_BYTES) * Byte.SIZE);
    return (word(offsets[index]) & ~unused) | Math.min(length, Long.BYTES);
  }

  /** A head that sorts as a signed number: by sign for decimals, else by unsigned bytes. */
  private long rank(int index) {
    return decimal ? head(index) : head(index) ^ Long.MIN_VALUE;
  }

  /** Unsigned byte order, which is also that of decimals of the same sign. */
  private int compare(int index, int otherIndex) {
    return Arrays.compareUnsigned(
        data,
        offsets[index],
        offsets[index + 1],
        data,
        offsets[otherIndex],
        offsets[otherIndex + 1]);
  }

  private Binary view(int index) {
    return Binary.fromReusedByteArray(data, offsets[index], length(index));
  }
}
