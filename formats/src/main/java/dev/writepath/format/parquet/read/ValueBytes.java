package dev.writepath.format.parquet.read;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.parquet.io.api.Binary;

/** The bytes of one value at a time, in an array that is used again for the next. */
final class ValueBytes extends OutputStream {
  private byte[] array = new byte[2 * Long.BYTES];
  private int length;

  void load(Binary value) {
    length = 0;
    try {
      value.writeTo(this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Loads an integer, high bytes first, behind one more byte that carries its sign. */
  void load(long value, boolean signed) {
    length = 0;
    write(signed && value < 0 ? -1 : 0);
    for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      write((int) (value >> shift));
    }
  }

  byte[] array() {
    return array;
  }

  int length() {
    return length;
  }

  long littleEndian(int from, int to) {
    long value = array[to - 1];
    for (int i = to - 2; i >= from; i--) {
      value = value << Byte.SIZE | (array[i] & 0xFF);
    }
    return value;
  }

  /** The number from {@code from} to the end. */
  long bigEndian(int from) {
    long value = array[from];
    for (int i = from + 1; i < length; i++) {
      value = value << Byte.SIZE | (array[i] & 0xFF);
    }
    return value;
  }

  /** Where a big-endian number begins, past the bytes that only repeat its sign. */
  int firstSignificant() {
    int first = 0;
    while (first < length - 1 && array[first] == array[first + 1] >> (Byte.SIZE - 1)) {
      first++;
    }
    return first;
  }

  @Override
  public void write(int value) {
    reserve(1);
    array[length++] = (byte) value;
  }

  @Override
  public void write(byte[] source, int from, int count) {
    reserve(count);
    System.arraycopy(source, from, array, length, count);
    length += count;
  }

  private void reserve(int count) {
    if (length + count > array.length) {
      array = Arrays.copyOf(array, Math.max(length + count, array.length * 2));
    }
  }
}
