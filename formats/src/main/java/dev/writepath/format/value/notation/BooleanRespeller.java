package dev.writepath.format.value.notation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.value.Ascii;

/** A pair of words for true and false, in any case. */
final class BooleanRespeller extends Respeller {
  private static final int TRUE = 1;
  private static final int FALSE = 2;

  private final byte[] trueWord;
  private final byte[] falseWord;

  BooleanRespeller(String trueWord, String falseWord) {
    this.trueWord = trueWord.getBytes(UTF_8);
    this.falseWord = falseWord.getBytes(UTF_8);
  }

  /** One of the words alone may be a code: NO for Norway, F for female, N for north. */
  @Override
  public boolean isCertain(int signs) {
    return signs == (TRUE | FALSE);
  }

  @Override
  int rewrite(byte[] text, int from, int to) {
    if (Ascii.spells(trueWord, text, from, to)) {
      out.writeText("true");
      return TRUE;
    }
    out.writeText("false");
    return Ascii.spells(falseWord, text, from, to) ? FALSE : FOREIGN;
  }
}
