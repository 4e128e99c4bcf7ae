package dev.writepath.format.value.notation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.value.Digits;
import dev.writepath.format.value.NonFiniteNames;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers with a given decimal mark, whose thousands may be set apart. */
final class NumberRespeller extends Respeller {
  private static final int GROUP_DIGITS = 3;

  /** An apostrophe, a space, and the spaces that do not break a line. */
  private static final List<String> NEUTRAL_SEPARATORS =
      List.of("'", "\u2019", " ", "\u00a0", "\u202f");

  private static final int PROOF = 2;

  private final char mark;
  private final byte[][] separators;
  private final NonFiniteNames names;

  NumberRespeller(char mark, char separator, NonFiniteNames names) {
    this.mark = mark;
    this.names = names;
    separators =
        Stream.concat(Stream.of(String.valueOf(separator)), NEUTRAL_SEPARATORS.stream())
            .map(text -> text.getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  /**
   * Separators need proof. Without it {@code 1,234} may be a fraction, {@code 10.100.200.123} an
   * address and {@code 555 123 456} a telephone number.
   */
  @Override
  public boolean isCertain(int signs) {
    return (signs & NEEDS_PROOF) == 0 || (signs & PROOF) != 0;
  }

  @Override
  int rewrite(byte[] text, int from, int to) {
    boolean mayBeName = names.passForNumbers() || !Digits.isDigit(text[to - 1]);
    if (mayBeName && names.contains(text, from, to)) {
      out.write(text, from, to - from);
      return 0;
    }
    int start = text[from] == '-' ? from + 1 : from;
    int at = Digits.skipDigits(text, start, to);
    out.write(text, from, at - from);
    boolean mayGroup = at > start && at - start <= GROUP_DIGITS && text[start] != '0';
    byte[] separator = mayGroup ? separatorAt(text, at, to) : null;
    int groups = 0;
    while (separator != null && startsWith(separator, text, at, to)) {
      int group = at + separator.length;
      at = Digits.skipDigits(text, group, to);
      if (at - group != GROUP_DIGITS) {
        return FOREIGN;
      }
      out.write(text, group, GROUP_DIGITS);
      groups++;
    }
    boolean hasFraction = at < to && text[at] == mark;
    if (hasFraction) {
      out.write('.');
      at++;
    }
    boolean hasCommas = separator != null && separator[0] == ',';
    return copyRest(text, at, to) ? signs(groups, hasFraction, hasCommas) : FOREIGN;
  }

  private static int signs(int groups, boolean hasFraction, boolean hasCommas) {
    boolean isProof = (groups > 0 && hasFraction) || (groups > 1 && hasCommas);
    return (groups > 0 ? NEEDS_PROOF : 0) | (isProof ? PROOF : 0);
  }

  /** Copies the fraction's digits and any exponent. */
  private boolean copyRest(byte[] text, int from, int to) {
    int end = Digits.skipDigits(text, from, to);
    out.write(text, from, to - from);
    return end == to || (text[end] | 0x20) == 'e';
  }

  private byte @Nullable [] separatorAt(byte[] text, int at, int to) {
    for (byte[] separator : separators) {
      if (startsWith(separator, text, at, to)) {
        return separator;
      }
    }
    return null;
  }

  private static boolean startsWith(byte[] prefix, byte[] text, int at, int to) {
    return to - at >= prefix.length
        && Arrays.equals(prefix, 0, prefix.length, text, at, at + prefix.length);
  }
}
