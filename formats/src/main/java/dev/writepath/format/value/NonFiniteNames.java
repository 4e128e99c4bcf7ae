package dev.writepath.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The spellings of NaN and the infinities: the user's exactly, and the usual ones in any case. */
public final class NonFiniteNames {
  private static final Name[] USUAL = {
    new Name("nan", Double.NaN),
    new Name("inf", Double.POSITIVE_INFINITY),
    new Name("+inf", Double.POSITIVE_INFINITY),
    new Name("-inf", Double.NEGATIVE_INFINITY),
    new Name("infinity", Double.POSITIVE_INFINITY),
    new Name("+infinity", Double.POSITIVE_INFINITY),
    new Name("-infinity", Double.NEGATIVE_INFINITY)
  };

  private final Name[] given;
  private final boolean passForNumbers;

  public NonFiniteNames(String nan, String positiveInfinity, String negativeInfinity) {
    given =
        new Name[] {
          new Name(nan, Double.NaN),
          new Name(positiveInfinity, Double.POSITIVE_INFINITY),
          new Name(negativeInfinity, Double.NEGATIVE_INFINITY)
        };
    passForNumbers =
        (nan + positiveInfinity + negativeInfinity).chars().anyMatch(Character::isDigit);
  }

  /** Whether a name, such as {@code -999} for NaN, has to be ruled out before reading a number. */
  public boolean passForNumbers() {
    return passForNumbers;
  }

  public boolean contains(byte[] text, int from, int to) {
    return !Double.isFinite(valueOf(text, from, to));
  }

  /** What the text names, or zero if it is no name. */
  public double valueOf(byte[] text, int from, int to) {
    for (Name name : given) {
      if (Arrays.equals(name.spelling, 0, name.spelling.length, text, from, to)) {
        return name.value;
      }
    }
    for (Name name : USUAL) {
      if (Ascii.spells(name.spelling, text, from, to)) {
        return name.value;
      }
    }
    return 0;
  }

  private static final class Name {
    final byte[] spelling;
    final double value;

    Name(String spelling, double value) {
      this.spelling = spelling.getBytes(UTF_8);
      this.value = value;
    }
  }
}
