package dev.writepath.format.value.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;

/** The words true and false, in any case. */
final class BooleanParser extends ValueParser {
  private static final int LOWER_CASE = 0x20202020;
  private static final int TRUE = lowerCase("true".getBytes(UTF_8), 0);
  private static final int FALS = lowerCase("fals".getBytes(UTF_8), 0);

  @Override
  public boolean append(byte[] text, int from, int to, ColumnVector vector) {
    int length = to - from;
    if (length < 4 || length > 5) {
      return false;
    }
    boolean value = length == 4;
    if (lowerCase(text, from) != (value ? TRUE : FALS) || (text[to - 1] | 0x20) != 'e') {
      return false;
    }
    ((FixedVector) vector).appendBoolean(value);
    return true;
  }

  @Override
  public int appendAll(byte[] text, int[] bounds, int first, int last, ColumnVector vector) {
    for (int i = first; i < last; i++) {
      if (!append(text, bounds[2 * i], bounds[2 * i + 1], vector)) {
        return i;
      }
    }
    return last;
  }

  @Override
  public String expected() {
    return "true or false";
  }

  /** Four letters as one number. */
  private static int lowerCase(byte[] text, int at) {
    int low = (text[at] & 0xFF) | (text[at + 1] & 0xFF) << 8;
    return low | (text[at + 2] & 0xFF) << 16 | text[at + 3] << 24 | LOWER_CASE;
  }
}
