package dev.writepath.format.parquet.page;

import java.util.Arrays;

/** Numbers distinct {@code long}s from 0, in the order in which they first appear. */
final class KeyTable {
  /** 2^64 over the golden ratio: multiplying by it carries every bit into the highest ones. */
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  /** With most slots free, the first probe nearly always decides, and so is well predicted. */
  private static final int SLOTS_PER_KEY = 4;

  /** In a tiny table, two of a handful of keys would often collide, and so would many rows. */
  private static final int FEWEST_KEYS = 32;

  private long[] keys;

  /** An id plus one, or 0 where free. */
  private int[] slots;

  private int size;

  /** A table that takes {@code expectedKeys} without growing. */
  KeyTable(int expectedKeys) {
    keys = new long[2 * Integer.highestOneBit(Math.max(FEWEST_KEYS, expectedKeys))];
    slots = new int[keys.length * SLOTS_PER_KEY];
  }

  /** Makes the high and the low half of the result depend on all of {@code value}. */
  static long mix(long value) {
    long spread = spread(value);
    return spread ^ (spread >>> 29);
  }

  /** The id of {@code key}. A key that is new gets the next one. */
  int idOf(long key) {
    int slot = slotOf(key);
    return slots[slot] != 0 ? slots[slot] - 1 : add(key, slot);
  }

  long memoryBytes() {
    return (long) keys.length * Long.BYTES + (long) slots.length * Integer.BYTES;
  }

  private static long spread(long value) {
    return (value ^ (value >>> 32)) * SPREAD;
  }

  private int slotOf(long key) {
    int mask = slots.length - 1;
    int slot = (int) (spread(key) >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private int add(long key, int slot) {
    slots[slot] = size + 1;
    keys[size++] = key;
    if (size == keys.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    keys = Arrays.copyOf(keys, size * 2);
    slots = new int[Math.multiplyExact(keys.length, SLOTS_PER_KEY)];
    for (int id = 0; id < size; id++) {
      slots[slotOf(keys[id])] = id + 1;
    }
  }
}
