package dev.writepath.format.infer;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.ScalarType;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.format.value.parse.ValueParser;
import java.util.Optional;

/** The words true and false, in any case. */
final class BooleanEvidence extends TypeEvidence {
  private static final int SEEN = 1 << 1;

  private final ValueParser parser;
  private final ColumnVector scratch = ColumnVector.of(ScalarType.BOOLEAN);

  BooleanEvidence(ValueFormats formats) {
    parser = ValueParser.of(ScalarType.BOOLEAN, formats);
  }

  @Override
  void addAll(byte[] text, int[] bounds, int count) {
    if (count > 0) {
      scratch.truncate(0);
      flags |= parser.appendAll(text, bounds, 0, count, scratch) == count ? SEEN : SEEN | RULED_OUT;
    }
  }

  @Override
  boolean note(byte[] text, int from, int to) {
    flags |= SEEN;
    scratch.truncate(0);
    return parser.append(text, from, to, scratch);
  }

  @Override
  Optional<DataType> conclude() {
    return Optional.of(ScalarType.BOOLEAN);
  }
}
