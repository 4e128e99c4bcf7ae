package dev.writepath.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.Arrays;

/** UTF-8 text that grows at its end. Unlike {@code ByteArrayOutputStream}, it takes no lock. */
public final class TextBuffer extends OutputStream {
  private static final int LONGEST_LONG = 19;

  private byte[] bytes = new byte[256];
  private int size;

  /** The backing array. The next write may replace it. */
  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** Keeps only the first {@code length} bytes. */
  public void truncate(int length) {
    size = length;
  }

  @Override
  public void write(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  @Override
  public void write(byte[] text) {
    write(text, 0, text.length);
  }

  @Override
  public void write(byte[] text, int from, int length) {
    reserve(length);
    System.arraycopy(text, from, bytes, size, length);
    size += length;
  }

  public void writeText(CharSequence text) {
    reserve(text.length());
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7F) {
        write(text.subSequence(i, text.length()).toString().getBytes(UTF_8));
        return;
      }
      bytes[size++] = (byte) text.charAt(i);
    }
  }

  public void writeLong(long value) {
    if (value == Long.MIN_VALUE) {
      writeText(Long.toString(value));
      return;
    }
    if (value < 0) {
      write('-');
    }
    long magnitude = Math.abs(value);
    int digits = 1;
    for (long limit = 10; digits < LONGEST_LONG && magnitude >= limit; limit *= 10) {
      digits++;
    }
    writeDigits(magnitude, digits);
  }

  /** Writes the last digits of a number that is not negative, with zeros where it has too few. */
  public void writeDigits(long value, int digits) {
    reserve(digits);
    long rest = value;
    for (int at = size + digits - 1; at >= size; at--) {
      bytes[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    size += digits;
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length * 2));
    }
  }
}
