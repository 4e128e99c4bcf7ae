package dev.writepath.format.value;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.data.IntervalType;
import dev.writepath.data.IntervalType.Unit;

/** Spells an interval as its SQL literal, such as {@code INTERVAL '-1-2' YEAR TO MONTH}. */
public final class IntervalPrinter implements ValuePrinter {
  private final Unit[] units;
  private final String ending;

  public IntervalPrinter(IntervalType type) {
    units = type.units().toArray(Unit[]::new);
    ending = "' " + type.qualifier();
  }

  /** The literal of a row that is not null. */
  public static String text(ColumnVector vector, int row) {
    TextBuffer text = new TextBuffer();
    new IntervalPrinter((IntervalType) vector.type()).print(vector, row, text);
    return text.toString();
  }

  @Override
  public void print(ColumnVector vector, int row, TextBuffer out) {
    long rest = ((FixedVector) vector).getLong(row);
    out.writeText(rest < 0 ? "INTERVAL '-" : "INTERVAL '");
    for (Unit unit : units) {
      // The sign goes after dividing, because the least long cannot be negated.
      long count = Math.abs(rest / unit.size());
      rest %= unit.size();
      if (unit != units[0]) {
        out.write(unit.separator());
      }
      if (count < 10 && unit.compareTo(Unit.HOUR) >= 0) {
        out.write('0');
      }
      out.writeLong(count);
    }
    if (rest != 0 && units[units.length - 1] == Unit.SECOND) {
      printFraction(Math.abs(rest), out);
    }
    out.writeText(ending);
  }

  private static void printFraction(long micros, TextBuffer out) {
    out.write('.');
    long rest = micros;
    for (long place = Unit.SECOND.size() / 10; rest > 0; place /= 10) {
      out.write('0' + (int) (rest / place));
      rest %= place;
    }
  }
}
