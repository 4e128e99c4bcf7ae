package dev.writepath.format.value;

/** Checks UTF-8 without decoding it. */
public final class Utf8 {
  private Utf8() {}

  /** Whether the range is well-formed: no overlong form, surrogate or cut-off character. */
  public static boolean isValid(byte[] text, int from, int to) {
    return isPlainlyAscii(text, from, to) || decodes(text, from, to);
  }

  /** Has no branch on the bytes. Says no, too, of a short range at the very end of its array. */
  private static boolean isPlainlyAscii(byte[] text, int from, int to) {
    int lastWord = to - Long.BYTES;
    if (lastWord < from) {
      long inRange = (1L << (Byte.SIZE * (to - from))) - 1;
      return from <= text.length - Long.BYTES
          && (Swar.get(text, from) & inRange & Swar.HIGH_BITS) == 0;
    }
    long seen = Swar.get(text, lastWord);
    for (int at = from; at < lastWord; at += Long.BYTES) {
      seen |= Swar.get(text, at);
    }
    return (seen & Swar.HIGH_BITS) == 0;
  }

  private static boolean decodes(byte[] text, int from, int to) {
    int at = from;
    while (at < to) {
      if (to - at >= Long.BYTES && (Swar.get(text, at) & Swar.HIGH_BITS) == 0) {
        at += Long.BYTES;
      } else if (text[at] >= 0) {
        at++;
      } else {
        int length = characterLength(text, at, to);
        if (length == 0) {
          return false;
        }
        at += length;
      }
    }
    return true;
  }

  /** Whether the range starts with U+FEFF, which readers drop at the start of a file. */
  public static boolean startsWithByteOrderMark(byte[] text, int from, int to) {
    return to - from >= 3
        && text[from] == (byte) 0xEF
        && text[from + 1] == (byte) 0xBB
        && text[from + 2] == (byte) 0xBF;
  }

  /** The length of the character of several bytes that starts at {@code at}, or 0 if none does. */
  private static int characterLength(byte[] text, int at, int to) {
    int lead = text[at] & 0xFF;
    int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || to - at < length) {
      return 0;
    }
    int second = text[at + 1] & 0xFF;
    int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (second < least || second > most) {
      return 0;
    }
    for (int i = 2; i < length; i++) {
      if ((text[at + i] & 0xC0) != 0x80) {
        return 0;
      }
    }
    return length;
  }
}
