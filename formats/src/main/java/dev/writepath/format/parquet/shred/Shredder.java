package dev.writepath.format.parquet.shred;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.ListVector;
import dev.writepath.data.StructVector;
import java.util.List;
import org.apache.parquet.column.ColumnWriter;

/**
 * Writes values of one type to the leaves below it, with their repetition and definition levels.
 */
sealed interface Shredder {
  /** The least definition level at which a value is not null. */
  int definedAt();

  void writeValue(ColumnVector vector, int row, int repetition);

  /** Tells every leaf that the path to it ends at {@code definition}. */
  void writeAbsent(int repetition, int definition);

  default void write(ColumnVector vector, int row, int repetition) {
    if (vector.isNull(row)) {
      writeAbsent(repetition, definedAt() - 1);
    } else {
      writeValue(vector, row, repetition);
    }
  }

  /** A scalar. */
  record Scalar(int definedAt, ColumnWriter leaf, ValueEncoders.Encoder encoder)
      implements Shredder {
    @Override
    public void writeValue(ColumnVector vector, int row, int repetition) {
      encoder.write(vector, row, leaf, repetition, definedAt);
    }

    @Override
    public void writeAbsent(int repetition, int definition) {
      leaf.writeNull(repetition, definition);
    }
  }

  /** A struct, or the entry of a map. */
  record OfStruct(int definedAt, List<Shredder> fields) implements Shredder {
    @Override
    public void writeValue(ColumnVector vector, int row, int repetition) {
      for (int i = 0; i < fields.size(); i++) {
        fields.get(i).write(((StructVector) vector).field(i), row, repetition);
      }
    }

    @Override
    public void writeAbsent(int repetition, int definition) {
      for (int i = 0; i < fields.size(); i++) {
        fields.get(i).writeAbsent(repetition, definition);
      }
    }
  }

  /**
   * An array or a map.
   *
   * @param depth the repetition level of every element but the first
   */
  record OfRepeated(int definedAt, int depth, Shredder element) implements Shredder {
    @Override
    public void writeValue(ColumnVector vector, int row, int repetition) {
      ListVector list = (ListVector) vector;
      int start = list.start(row);
      if (start == list.end(row)) {
        element.writeAbsent(repetition, definedAt);
      }
      for (int i = start; i < list.end(row); i++) {
        element.write(list.elements(), i, i == start ? repetition : depth);
      }
    }

    @Override
    public void writeAbsent(int repetition, int definition) {
      element.writeAbsent(repetition, definition);
    }
  }
}
