package dev.writepath.format.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes at once, as a {@code long} whose lowest byte is the first. */
public final class Swar {
  public static final long HIGH_BITS = 0x8080808080808080L;

  /** The character 0 in every byte. An XOR with it turns the characters of digits into values. */
  public static final long ZEROS = repeat('0');

  private static final long ABOVE_NINE = repeat(0x7F - 9);

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Swar() {}

  public static long get(byte[] bytes, int index) {
    return (long) LONGS.get(bytes, index);
  }

  public static void set(byte[] bytes, int index, long word) {
    LONGS.set(bytes, index, word);
  }

  /** The high bit of each byte that is above nine, and no other bit. */
  public static long aboveNine(long word) {
    return (((word & ~HIGH_BITS) + ABOVE_NINE) | word) & HIGH_BITS;
  }

  /** A word that holds the low seven bits of {@code value} in each byte. */
  public static long repeat(int value) {
    return (value & 0x7F) * 0x0101010101010101L;
  }

  /**
   * Sets the high bit of each byte whose low seven bits differ from those of a {@link #repeat}
   * pattern. The result's other bits mean nothing.
   */
  public static long differs(long word, long pattern) {
    return ((word & ~HIGH_BITS) ^ pattern) + ~HIGH_BITS;
  }
}
