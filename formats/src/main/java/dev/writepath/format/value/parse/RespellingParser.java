package dev.writepath.format.value.parse;

import dev.writepath.data.ColumnVector;
import dev.writepath.format.value.NonFiniteNames;
import dev.writepath.format.value.notation.Notation;
import dev.writepath.format.value.notation.Respeller;

/** Reads values in a {@link Notation} through the parser of their plain spelling. */
final class RespellingParser extends ValueParser {
  private final Notation notation;
  private final Respeller respeller;
  private final ValueParser parser;

  RespellingParser(Notation notation, NonFiniteNames names, ValueParser parser) {
    this.notation = notation;
    this.parser = parser;
    respeller = notation.respeller(names);
  }

  @Override
  public boolean append(byte[] text, int from, int to, ColumnVector vector) {
    return respeller.respell(text, from, to) != Respeller.FOREIGN
        && parser.append(respeller.plain().bytes(), 0, respeller.plain().size(), vector);
  }

  @Override
  public String expected() {
    return parser.expected()
        + ", written like the column's other values ("
        + notation.description()
        + ")";
  }
}
