package dev.writepath.layout;

/** The 32-bit x86 variant of Murmur3 as Spark has it, which no library's is for every length. */
final class Murmur3 {
  private Murmur3() {}

  static int hashInt(int value, int seed) {
    return finish(mix(seed, value), Integer.BYTES);
  }

  static int hashLong(long value, int seed) {
    return finish(mix(mix(seed, (int) value), (int) (value >>> Integer.SIZE)), Long.BYTES);
  }

  static int hashBytes(byte[] data, int from, int length, int seed) {
    int hash = seed;
    int end = from + length;
    int at = from;
    for (; at <= end - Integer.BYTES; at += Integer.BYTES) {
      hash = mix(hash, littleEndianWord(data, at));
    }
    // The standard packs the last bytes into one word. Spark sign-extends each to a word of its
    // own.
    for (; at < end; at++) {
      hash = mix(hash, data[at]);
    }
    return finish(hash, length);
  }

  /** The hash as the standard has it, with the seed 0, which is what Iceberg's buckets use. */
  static int standardHash(byte[] data, int from, int length) {
    int hash = 0;
    int end = from + length;
    int at = from;
    for (; at <= end - Integer.BYTES; at += Integer.BYTES) {
      hash = mix(hash, littleEndianWord(data, at));
    }
    int tail = 0;
    for (int last = end - 1; last >= at; last--) {
      tail = tail << Byte.SIZE | (data[last] & 0xff);
    }
    return finish(hash ^ scramble(tail), length);
  }

  private static int littleEndianWord(byte[] data, int at) {
    return (data[at] & 0xff)
        | (data[at + 1] & 0xff) << 8
        | (data[at + 2] & 0xff) << 16
        | data[at + 3] << 24;
  }

  private static int mix(int hash, int word) {
    return Integer.rotateLeft(hash ^ scramble(word), 13) * 5 + 0xe6546b64;
  }

  private static int scramble(int word) {
    return Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593;
  }

  private static int finish(int hash, int length) {
    int result = hash ^ length;
    result = (result ^ (result >>> 16)) * 0x85ebca6b;
    result = (result ^ (result >>> 13)) * 0xc2b2ae35;
    return result ^ (result >>> 16);
  }
}
