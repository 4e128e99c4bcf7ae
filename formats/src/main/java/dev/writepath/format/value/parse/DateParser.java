package dev.writepath.format.value.parse;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.format.value.IsoScanner;

/** ISO-like dates. A time may follow only if it is midnight, since any other would be lost. */
final class DateParser extends ValueParser {
  private final IsoScanner scanner = new IsoScanner();

  @Override
  public boolean append(byte[] text, int from, int to, ColumnVector vector) {
    long day =
        to - from == IsoScanner.USUAL_DATE_LENGTH
            ? IsoScanner.usualDate(text, from)
            : IsoScanner.NOT_A_DATE;
    if (day == IsoScanner.NOT_A_DATE) {
      day = anyDate(text, from, to);
    }
    return appendDay(day, vector);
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
    return "a date such as 2024-12-31, or one in the pattern of the option dateFormat";
  }

  /** Appends a day, if it is within the 32 bits that files have for a date. */
  static boolean appendDay(long epochDay, ColumnVector vector) {
    if (epochDay != (int) epochDay) {
      return false;
    }
    ((FixedVector) vector).appendLong(epochDay);
    return true;
  }

  private long anyDate(byte[] text, int from, int to) {
    boolean isDate =
        scanner.scan(text, from, to)
            && scanner.zoneStart() == to
            && scanner.secondOfDay() == 0
            && scanner.micros() == 0;
    return isDate ? scanner.epochDay() : IsoScanner.NOT_A_DATE;
  }
}
