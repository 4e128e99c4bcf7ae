package dev.writepath.format.value;

/** Compares words without regard to case. */
public final class Ascii {
  private Ascii() {}

  public static boolean isLetter(byte character) {
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
  }

  /** Whether the text is {@code lowerCase} in any case. */
  public static boolean spells(byte[] lowerCase, byte[] text, int from, int to) {
    return to - from == lowerCase.length && abbreviates(lowerCase, text, from, to);
  }

  /** Whether the text is the start of {@code lowerCase} in any case. */
  public static boolean abbreviates(byte[] lowerCase, byte[] text, int from, int to) {
    boolean matches = to - from <= lowerCase.length;
    for (int at = from; matches && at < to; at++) {
      matches = (isLetter(text[at]) ? text[at] | 0x20 : text[at]) == lowerCase[at - from];
    }
    return matches;
  }
}
