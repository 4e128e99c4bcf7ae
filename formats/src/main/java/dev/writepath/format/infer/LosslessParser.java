package dev.writepath.format.infer;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.format.value.notation.Notation;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.format.value.parse.ValueParser;
import java.util.List;
import java.util.Optional;

/**
 * Parses only the values that its type keeps as they are written, by the rules of inference. The
 * plain parser of an {@code INT} reads {@code 01234} as 1234, and this one refuses it.
 */
public final class LosslessParser extends ValueParser {
  private final DataType type;
  private final Reading reading;
  private final ValueParser parser;

  private LosslessParser(DataType type, Reading reading, ValueParser parser) {
    this.type = type;
    this.reading = reading;
    this.parser = parser;
  }

  /** Like {@link ValueParser#of}, and lossless if the column's {@code formats} ask for that. */
  public static ValueParser forColumn(DataType type, ValueFormats formats) {
    ValueParser parser = ValueParser.of(type, formats);
    boolean mayChange = Notation.GROUPED.spells(type) || Notation.DAY_FIRST.spells(type);
    if (!formats.isLossless() || !mayChange) {
      return parser;
    }
    List<Reading> readings = Reading.of(type, formats);
    Reading reading =
        readings.stream()
            .filter(one -> one.notation() == formats.notation())
            .findFirst()
            .orElse(readings.get(0));
    return new LosslessParser(type, reading, parser);
  }

  @Override
  public boolean append(byte[] text, int from, int to, ColumnVector vector) {
    reading.evidence().clear();
    return reading.add(text, from, to)
        && reading.evidence().type(type).equals(Optional.of(type))
        && parser.append(text, from, to, vector);
  }

  @Override
  public String expected() {
    return parser.expected()
        + ", and loses nothing of it, such as a leading zero, a digit or a time";
  }
}
