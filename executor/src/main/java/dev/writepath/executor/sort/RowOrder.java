package dev.writepath.executor.sort;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import java.util.Arrays;
import java.util.List;

/** The order of rows by a list of key columns, the first of which counts most. */
public final class RowOrder {
  private final int[] keys;
  private final ValueOrder[] orders;

  public RowOrder(StructType schema, List<Integer> keyColumns) {
    keys = keyColumns.stream().mapToInt(Integer::intValue).toArray();
    orders =
        keyColumns.stream()
            .map(key -> ValueOrder.of(schema.field(key).type()))
            .toArray(ValueOrder[]::new);
  }

  int compare(ColumnBatch left, int leftRow, ColumnBatch right, int rightRow) {
    int order = 0;
    for (int i = 0; order == 0 && i < keys.length; i++) {
      order = orders[i].compare(left.column(keys[i]), leftRow, right.column(keys[i]), rightRow);
    }
    return order;
  }

  /** The numbers of the rows of {@code block}, in order. Equal rows keep their order. */
  public int[] sort(ColumnBatch block) {
    int[] rows = new int[block.size()];
    Arrays.setAll(rows, row -> row);
    // Each pass is stable, so the last key goes first and decides only ties.
    for (int i = keys.length - 1; i >= 0; i--) {
      rows = new ValueGroups(block.column(keys[i]), orders[i]).sort(rows);
    }
    return rows;
  }
}
