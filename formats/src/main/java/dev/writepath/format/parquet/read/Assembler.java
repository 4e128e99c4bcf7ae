package dev.writepath.format.parquet.read;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.ListVector;
import dev.writepath.data.StructVector;
import java.io.IOException;
import java.util.List;

/**
 * Rebuilds one wanted column from the leaves that store it, a run of rows at a time.
 *
 * <p>A column inside a list has a value, or a null, for each element of that list. Its {@code
 * presentAt} is the least definition level at which there is such an element; outside any list it
 * is 0.
 */
interface Assembler {
  /** Makes a column that the file lacks null throughout. */
  Assembler NULLS =
      (vector, rows) -> {
        for (int row = 0; row < rows; row++) {
          vector.appendNull();
        }
      };

  /** Appends what the file's next {@code rows} rows have for this column. */
  void append(ColumnVector vector, int rows) throws IOException;

  /** A scalar. */
  final class Scalar implements Assembler {
    private final LeafReader leaf;
    private final int presentAt;
    private final ValueDecoder decoder;

    /** Holds values before nulls are put between them. */
    private final ColumnVector dense;

    Scalar(LeafReader leaf, int presentAt, ValueDecoder decoder, DataType type) {
      this.leaf = leaf;
      this.presentAt = presentAt;
      this.decoder = decoder;
      dense = ColumnVector.of(type);
    }

    @Override
    public void append(ColumnVector vector, int rows) throws IOException {
      leaf.read(rows, (values, from, to) -> append(values, from, to, vector));
    }

    private void append(PageValues values, int from, int to, ColumnVector vector) {
      int[] definitions = leaf.definitions();
      int valueAt = leaf.column.getMaxDefinitionLevel();
      int count = countAtLeast(valueAt, definitions, from, to);
      int withNulls = count == to - from ? count : countAtLeast(presentAt, definitions, from, to);
      if (withNulls == count) {
        decoder.append(values, count, vector);
        return;
      }
      dense.truncate(0);
      dense.appendNull();
      decoder.append(values, count, dense);
      int[] rows = new int[withNulls];
      for (int entry = from, row = 0, value = 0; row < withNulls; entry++) {
        int isValue = isAtLeast(valueAt, definitions[entry]);
        value += isValue;
        rows[row] = value & -isValue;
        row += isAtLeast(presentAt, definitions[entry]);
      }
      vector.appendRows(dense, rows);
    }

    private static int countAtLeast(int least, int[] levels, int from, int to) {
      int count = 0;
      for (int i = from; i < to; i++) {
        count += isAtLeast(least, levels[i]);
      }
      return count;
    }

    /** 1 or 0, without a branch: where nulls fall cannot be predicted. */
    private static int isAtLeast(int least, int level) {
      return (least - level - 1) >>> (Integer.SIZE - 1);
    }
  }

  /**
   * A struct, or the entry of a map.
   *
   * @param leaf one below it, whose levels tell where it is null
   * @param readsLeaf whether no field reads that leaf, because the file has none that is wanted
   */
  record OfStruct(
      StoredColumn.Struct stored,
      int presentAt,
      List<Assembler> fields,
      LeafReader leaf,
      boolean readsLeaf)
      implements Assembler {
    @Override
    public void append(ColumnVector vector, int rows) throws IOException {
      StructVector struct = (StructVector) vector;
      int first = struct.size();
      if (readsLeaf) {
        leaf.read(rows, (values, from, to) -> {});
      }
      for (int i = 0; i < fields.size(); i++) {
        if (!fields.get(i).equals(NULLS)) {
          fields.get(i).append(struct.field(i), rows);
        }
      }
      endRows(struct);
      for (int i = 0; i < fields.size(); i++) {
        if (fields.get(i).equals(NULLS)) {
          NULLS.append(struct.field(i), struct.size() - first);
        }
        if (!agrees(struct, struct.field(i), first)) {
          throw leaf.damaged("disagrees with the other fields of its struct");
        }
      }
    }

    private void endRows(StructVector struct) {
      int[] repetitions = leaf.repetitions();
      int[] definitions = leaf.definitions();
      for (int entry = 0; entry < leaf.entries(); entry++) {
        if (repetitions[entry] <= stored.depth()) {
          if (definitions[entry] >= stored.definedAt()) {
            struct.endRow();
          } else if (definitions[entry] >= presentAt) {
            struct.endNullRow();
          }
        }
      }
    }

    private static boolean agrees(StructVector struct, ColumnVector field, int from) {
      boolean agrees = field.size() == struct.size();
      for (int row = from; agrees && struct.hasNulls() && row < struct.size(); row++) {
        agrees = !struct.isNull(row) || field.isNull(row);
      }
      return agrees;
    }
  }

  /**
   * A list or a map.
   *
   * @param leaf one that {@code element} reads
   */
  record OfRepeated(StoredColumn.Repeated stored, int presentAt, Assembler element, LeafReader leaf)
      implements Assembler {
    @Override
    public void append(ColumnVector vector, int rows) throws IOException {
      ListVector list = (ListVector) vector;
      element.append(list.elements(), rows);
      int[] repetitions = leaf.repetitions();
      int[] definitions = leaf.definitions();
      int end = list.start(list.size());
      int entry = 0;
      while (entry < leaf.entries()) {
        int definition = definitions[entry++];
        if (definition > stored.definedAt()) {
          end++;
          for (; entry < leaf.entries() && repetitions[entry] >= stored.depth(); entry++) {
            end += repetitions[entry] == stored.depth() ? 1 : 0;
          }
        }
        if (definition >= stored.definedAt()) {
          list.endRowAt(end);
        } else if (definition >= presentAt) {
          list.appendNull();
        }
      }
      if (end != list.elements().size()) {
        throw leaf.damaged("has levels that describe no list");
      }
    }
  }
}
