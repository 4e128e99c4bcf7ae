package dev.writepath.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The words that programs write for a missing value. A set of them is a bit mask. */
final class NullWords {
  private static final List<String> WORDS =
      List.of(
          "NA", "N/A", "n/a", "#N/A", "<NA>", "NULL", "Null", "null", "(null)", "\\N", "None",
          "NaT");
  private static final byte[][] SPELLINGS =
      WORDS.stream().map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new);

  /** A bit for each word's first character, modulo 64, which rules out most values at once. */
  private static final long INITIALS =
      WORDS.stream().mapToLong(word -> 1L << word.charAt(0)).reduce(0, (all, bit) -> all | bit);

  private NullWords() {}

  /** The set of the word that the text spells, which is empty if it spells none. */
  static int find(byte[] text, int from, int to) {
    if (from == to || (INITIALS >>> text[from] & 1) == 0) {
      return 0;
    }
    for (int i = 0; i < SPELLINGS.length; i++) {
      byte[] word = SPELLINGS[i];
      if (word.length == to - from && Arrays.equals(word, 0, word.length, text, from, to)) {
        return 1 << i;
      }
    }
    return 0;
  }

  static List<String> list(int set) {
    return IntStream.range(0, WORDS.size())
        .filter(i -> (set & 1 << i) != 0)
        .mapToObj(WORDS::get)
        .toList();
  }
}
