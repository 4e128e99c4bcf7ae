package dev.writepath.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.Arrays;

/** UTF-8 text that grows at its end. Unlike {@code ByteArrayOutputStream}, it takes no lock. */
public final class TextBuffer extends OutputStream {
  /** The least number that has more digits than a word has bytes. */
  private static final long NINE_DIGITS = 100_000_000;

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
    if (magnitude >= NINE_DIGITS) {
      writeLong(magnitude / NINE_DIGITS);
      writeDigits(magnitude, Long.BYTES);
    } else {
      long digits = eightDigits(magnitude);
      int leadingZeros = Math.min(Long.numberOfTrailingZeros(digits) >>> 3, Long.BYTES - 1);
      writeWord(digits >>> (Byte.SIZE * leadingZeros) | Swar.ZEROS, Long.BYTES - leadingZeros);
    }
  }

  /** Writes the last digits of a number that is not negative, with zeros where it has too few. */
  public void writeDigits(long value, int digits) {
    if (digits > Long.BYTES) {
      writeDigits(value / NINE_DIGITS, digits - Long.BYTES);
    }
    int last = Math.min(digits, Long.BYTES);
    writeWord(
        eightDigits(value % NINE_DIGITS) >>> (Byte.SIZE * (Long.BYTES - last)) | Swar.ZEROS, last);
  }

  /** Writes a fraction of eight digits without the zeros at its end, but at least one digit. */
  public void writeFraction(long hundredMillionths) {
    long digits = eightDigits(hundredMillionths);
    writeWord(
        digits | Swar.ZEROS, Math.max(1, Long.BYTES - (Long.numberOfLeadingZeros(digits) >>> 3)));
  }

  /** Writes the first bytes of a {@linkplain Swar word}. */
  public void writeWord(long word, int length) {
    reserve(Long.BYTES);
    Swar.set(bytes, size, word);
    size += length;
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }

  /** Splits a number into fours, pairs and single digits, dividing all parts of a word at once. */
  private static long eightDigits(long value) {
    long fours = value / 10_000 | (value % 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long pairs = hundreds | (fours - 100 * hundreds) << 16;
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | (pairs - 10 * tens) << 8;
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length * 2));
    }
  }
}
