package dev.writepath.format.value.notation;

import dev.writepath.format.value.TextBuffer;

/**
 * Rewrites values from a {@link Notation} into the plain one, so that one set of parsers, and one
 * kind of evidence, serves them all. Used by one thread.
 */
public abstract class Respeller {
  /** What {@link #respell} gives for text that is not in its notation. */
  public static final int FOREIGN = -1;

  /** A sign in the notations of numbers: they are certain only once some value proves them. */
  public static final int NEEDS_PROOF = 1;

  final TextBuffer out = new TextBuffer();

  Respeller() {}

  /**
   * Puts the plain spelling into {@link #plain}. Whether that is a valid value is left open.
   *
   * @return bits that tell what the text shows about its notation, or {@link #FOREIGN}
   */
  public final int respell(byte[] text, int from, int to) {
    out.truncate(0);
    return from < to ? rewrite(text, from, to) : FOREIGN;
  }

  public final TextBuffer plain() {
    return out;
  }

  /** Whether a column is surely in this notation, given the union of its values' bits. */
  public abstract boolean isCertain(int signs);

  abstract int rewrite(byte[] text, int from, int to);
}
