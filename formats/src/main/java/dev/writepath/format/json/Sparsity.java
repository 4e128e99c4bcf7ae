package dev.writepath.format.json;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.StructType;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Compares the cells that a write has to fill with the values that the input has for them.
 *
 * <p>Every row has a cell in every column. Where keys are data, more rows bring more columns, and
 * the work grows with the square of the input.
 */
final class Sparsity {
  /** This many cells are written in about a second, even if nearly all are null. */
  private static final long FEW_CELLS = 10_000_000;

  private static final int WARNING_CELLS_PER_VALUE = 64;

  private Sparsity() {}

  /**
   * A warning, if the keys look like data.
   *
   * @param schema inferred from {@code rows}
   * @throws WriteException if there are more cells than the input's size allows for
   */
  static Optional<String> check(Shape rows, StructType schema, int maxCellsPerValue) {
    long cells = cells(rows, schema, rows.count());
    long cellsPerValue = cells / rows.countAll();
    boolean refuses = cells > FEW_CELLS && cellsPerValue > maxCellsPerValue;
    if (!refuses && cellsPerValue <= WARNING_CELLS_PER_VALUE) {
      return Optional.empty();
    }
    String finding =
        "The JSON input has so many different keys that only 1 cell in %d of their columns has a value. %s"
            .formatted(cellsPerValue, rows.remedy());
    if (refuses) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "%s To write all %d cells, give --input-option %s=%d.",
          finding, cells, JsonInputOptions.MAX_CELLS_PER_VALUE.key(), cellsPerValue);
    }
    return Optional.of(finding);
  }

  /** Of a column with {@code length} cells of its own. Text and maps hold only what was seen. */
  private static long cells(Shape shape, DataType type, long length) {
    long cells = length;
    Shape elements = shape.seenElements();
    if (type instanceof ArrayType array && elements != null) {
      cells += cells(elements, array.element(), elements.count());
    } else if (type instanceof StructType struct) {
      List<Map.Entry<String, Shape>> keys = shape.keysInOrder();
      for (int i = 0; i < keys.size(); i++) {
        cells += cells(keys.get(i).getValue(), struct.field(i).type(), length);
      }
    }
    return cells;
  }
}
