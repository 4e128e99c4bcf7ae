package dev.writepath.format.value.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.data.IntervalType;
import dev.writepath.data.IntervalType.Unit;
import dev.writepath.data.ScalarType;
import dev.writepath.format.value.IntervalPrinter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An interval's fields, as in {@code -1 02:03}, bare or inside a literal of the same type. */
final class IntervalParser extends ValueParser {
  private final IntervalType type;
  private final Unit[] units;
  private final Matcher literal;
  private final Matcher fields;

  IntervalParser(IntervalType type) {
    this.type = type;
    units = type.units().toArray(Unit[]::new);
    String qualifier = type.qualifier().replace(" ", "\\s+");
    literal = Pattern.compile("(?i)INTERVAL\\s+([+-]?)'([^']*)'\\s+" + qualifier).matcher("");
    StringBuilder pattern = new StringBuilder("([+-]?)(\\d+)");
    for (int i = 1; i < units.length; i++) {
      pattern.append(units[i].separator()).append(units[i] == Unit.MONTH ? "(\\d+)" : "(\\d{1,2})");
    }
    // Digits beyond the microsecond would be lost, unless they are zeros.
    pattern.append(units[units.length - 1] == Unit.SECOND ? "(?:\\.(\\d{1,6})0{0,3})?" : "()");
    fields = Pattern.compile(pattern.toString()).matcher("");
  }

  @Override
  public boolean append(byte[] text, int from, int to, ColumnVector vector) {
    String value = new String(text, from, to - from, ISO_8859_1).trim();
    boolean isLiteral = literal.reset(value).matches();
    if (!fields.reset(isLiteral ? literal.group(2) : value).matches()) {
      return false;
    }
    boolean negative = fields.group(1).equals("-") != (isLiteral && literal.group(1).equals("-"));
    try {
      return appendFields(negative ? -1 : 1, (FixedVector) vector);
    } catch (NumberFormatException | ArithmeticException tooLarge) {
      return false;
    }
  }

  private boolean appendFields(int sign, FixedVector vector) {
    String fraction = fields.group(units.length + 2);
    long total =
        fraction == null ? 0 : sign * Long.parseLong((fraction + "000000").substring(0, 6));
    for (int i = 0; i < units.length; i++) {
      long amount = Math.multiplyExact(Long.parseLong(fields.group(i + 2)), units[i].size());
      if (i > 0 && amount >= units[i - 1].size()) {
        return false;
      }
      total = Math.addExact(total, sign * amount);
    }
    vector.appendLong(type.storedAs() == ScalarType.INT ? Math.toIntExact(total) : total);
    return true;
  }

  @Override
  public String expected() {
    FixedVector example = (FixedVector) ColumnVector.of(type);
    example.appendLong(units[0].size());
    return "an interval such as %s, or only the part in quotes"
        .formatted(IntervalPrinter.text(example, 0));
  }
}
