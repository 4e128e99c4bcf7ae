package dev.writepath.format.parquet.read;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.ListVector;
import dev.writepath.data.StructType;
import dev.writepath.data.StructVector;
import java.util.List;

/** Rebuilds the values of one wanted column from the leaves that store it. */
interface Assembler {
  /** Appends the next value, which may be null, and moves every leaf past it. */
  void append(ColumnVector vector);

  /** A scalar. */
  record Scalar(LeafCursor leaf, ValueDecoder decoder) implements Assembler {
    @Override
    public void append(ColumnVector vector) {
      if (leaf.definition() == leaf.column.getMaxDefinitionLevel()) {
        decoder.append(leaf.reader(), vector);
      } else {
        vector.appendNull();
      }
      leaf.advance();
    }
  }

  /** A struct, or the entry of a map. */
  record OfStruct(int definedAt, List<Assembler> fields, List<LeafCursor> leaves)
      implements Assembler {
    @Override
    public void append(ColumnVector vector) {
      if (leaves.get(0).definition() < definedAt) {
        vector.appendNull();
        skipOne(leaves);
        return;
      }
      StructVector struct = (StructVector) vector;
      for (int i = 0; i < fields.size(); i++) {
        fields.get(i).append(struct.field(i));
      }
      struct.endRow();
    }
  }

  /** A struct that has none of the wanted fields. Any leaf still tells whether it is null. */
  record OfOtherFields(StoredColumn.Struct stored, LeafCursor leaf) implements Assembler {
    @Override
    public void append(ColumnVector vector) {
      if (leaf.definition() < stored.definedAt()) {
        vector.appendNull();
      } else {
        StructVector struct = (StructVector) vector;
        for (int i = 0; i < ((StructType) struct.type()).size(); i++) {
          struct.field(i).appendNull();
        }
        struct.endRow();
      }
      do {
        leaf.skip();
      } while (leaf.repetition() > stored.depth());
    }
  }

  /** A list or a map. */
  record OfRepeated(StoredColumn.Repeated stored, Assembler element, List<LeafCursor> leaves)
      implements Assembler {
    @Override
    public void append(ColumnVector vector) {
      ListVector list = (ListVector) vector;
      LeafCursor first = leaves.get(0);
      int definition = first.definition();
      if (definition > stored.definedAt()) {
        do {
          element.append(list.elements());
        } while (first.repetition() == stored.depth());
      } else {
        skipOne(leaves);
      }
      if (definition < stored.definedAt()) {
        list.appendNull();
      } else {
        list.endRow();
      }
    }
  }

  /** Where a struct or list is null or empty, each leaf below it has just one entry. */
  private static void skipOne(List<LeafCursor> leaves) {
    for (int i = 0; i < leaves.size(); i++) {
      leaves.get(i).skip();
    }
  }
}
