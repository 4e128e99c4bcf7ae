package dev.writepath.format.infer;

import dev.writepath.data.DataType;
import dev.writepath.data.ScalarType;
import dev.writepath.format.value.notation.Notation;
import dev.writepath.format.value.notation.Spelling;
import java.util.List;

/**
 * What the survey settled for one column.
 *
 * @param doubt the notations that fit a column which stays text because none is certain
 * @param isUntyped whether the column has only nulls
 */
record Finding(DataType type, Spelling spelling, List<Notation> doubt, boolean isUntyped) {
  Finding(DataType type, Spelling spelling, List<Notation> doubt) {
    this(type, spelling, doubt, false);
  }

  static final Finding TEXT = new Finding(ScalarType.STRING, Spelling.PLAIN, List.of());
}
