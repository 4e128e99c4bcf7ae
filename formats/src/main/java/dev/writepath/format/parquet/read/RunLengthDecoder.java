package dev.writepath.format.parquet.read;

import dev.writepath.format.value.Swar;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.io.ParquetDecodingException;

/** Reads Parquet's hybrid of repeated and bit-packed runs, for levels and for dictionary ids. */
final class RunLengthDecoder implements DataPageReader.Levels {
  private final byte[] bytes;
  private final int end;
  private final int width;

  /** Where the next run's header is. */
  private long next;

  private long leftInRun;
  private boolean isPacked;
  private int repeated;

  /** Where the next packed value is, in bits from the start of {@link #bytes}. */
  private long bit;

  /** Reads the rest of {@code runs}, whose values have {@code width} bits. */
  @SuppressWarnings("ByteBufferBackingArray") // Pages are on the heap.
  RunLengthDecoder(ByteBuffer runs, int width) {
    if (width < 0 || width > Integer.SIZE) {
      throw new ParquetDecodingException("a page has ids of %d bits".formatted(width));
    }
    this.bytes = runs.array();
    this.next = (long) runs.arrayOffset() + runs.position();
    this.end = runs.arrayOffset() + runs.limit();
    this.width = width;
    // Values of no bits are all zero, and some writers store no run for them.
    leftInRun = width == 0 ? Long.MAX_VALUE : 0;
  }

  @Override
  public void read(int[] target, int from, int to) {
    int at = from;
    while (at < to) {
      while (leftInRun == 0) {
        readHeader();
      }
      int count = (int) Math.min(to - at, leftInRun);
      if (isPacked) {
        unpack(target, at, at + count);
      } else {
        Arrays.fill(target, at, at + count, repeated);
      }
      at += count;
      leftInRun -= count;
    }
  }

  private void readHeader() {
    int header = 0;
    int part;
    int shift = 0;
    do {
      part = nextByte();
      header |= (part & 0x7F) << shift;
      shift += 7;
    } while (part > 0x7F);
    isPacked = (header & 1) == 1;
    leftInRun = Integer.toUnsignedLong(header) >>> 1;
    if (isPacked) {
      bit = next * Byte.SIZE;
      next += leftInRun * width;
      leftInRun *= Byte.SIZE;
    } else {
      repeated = 0;
      for (int bits = 0; bits < width; bits += Byte.SIZE) {
        repeated |= nextByte() << bits;
      }
    }
  }

  private int nextByte() {
    if (next >= end) {
      throw DataPageReader.cutShort();
    }
    return bytes[(int) next++] & 0xFF;
  }

  private void unpack(int[] target, int from, int to) {
    long last = bit + (long) (to - from) * width;
    // A writer may leave out the padding of its last run, so only the values read must be there.
    if (last > (long) end * Byte.SIZE) {
      throw DataPageReader.cutShort();
    }
    byte[] source = bytes;
    long at = bit;
    if (last / Byte.SIZE > source.length - Long.BYTES) {
      // Whole words are read, so the end of the array is copied to a longer one.
      source = Arrays.copyOfRange(bytes, (int) (at >>> 3), (int) (last >>> 3) + Long.BYTES);
      at &= 7;
    }
    long mask = (1L << width) - 1;
    for (int i = from; i < to; i++, at += width) {
      target[i] = (int) (Swar.get(source, (int) (at >>> 3)) >>> (at & 7) & mask);
    }
    bit = last;
  }
}
