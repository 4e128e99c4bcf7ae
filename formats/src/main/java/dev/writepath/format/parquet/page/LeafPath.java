package dev.writepath.format.parquet.page;

import dev.writepath.data.ArrayType;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.ListVector;
import dev.writepath.data.MapType;
import dev.writepath.data.StructType;
import dev.writepath.data.StructVector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The way from a batch down to one of its leaves: a scalar column, or a scalar inside a nested one.
 *
 * @param column the top-level column's position in the batch
 * @param type the leaf's
 */
public record LeafPath(int column, List<Step> steps, DataType type) {
  /**
   * From a struct to its field at {@code field}, or from an array or a map to its elements.
   *
   * @param isOptional whether the file lets the vector that this leads to be null
   */
  record Step(int field, boolean isOptional) {
    ColumnVector from(ColumnVector parent) {
      return parent instanceof ListVector list
          ? list.elements()
          : ((StructVector) parent).field(field);
    }
  }

  /** The leaves of a schema, in the order of a file's columns. */
  public static List<LeafPath> of(StructType schema) {
    List<LeafPath> leaves = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      new LeafPath(column, List.of(), schema.field(column).type()).addLeavesTo(leaves);
    }
    return leaves;
  }

  /** The leaf's own vector. */
  public ColumnVector vectorIn(ColumnBatch batch) {
    ColumnVector vector = batch.column(column);
    for (int i = 0; i < steps.size(); i++) {
      vector = steps.get(i).from(vector);
    }
    return vector;
  }

  /** Where in the leaf's vector the values of a batch's row begin. */
  public int start(ColumnBatch batch, int row) {
    ColumnVector vector = batch.column(column);
    int start = row;
    for (int i = 0; i < steps.size(); i++) {
      start = vector instanceof ListVector list ? list.start(start) : start;
      vector = steps.get(i).from(vector);
    }
    return start;
  }

  /** The standard and the legacy layout differ in their names, but not in their levels. */
  private void addLeavesTo(List<LeafPath> leaves) {
    if (type instanceof StructType struct) {
      for (int i = 0; i < struct.size(); i++) {
        then(new Step(i, true), struct.field(i).type()).addLeavesTo(leaves);
      }
    } else if (type instanceof ArrayType array) {
      then(new Step(0, true), array.element()).addLeavesTo(leaves);
    } else if (type instanceof MapType map) {
      LeafPath entry = then(new Step(0, false), map.entry());
      entry.then(new Step(0, false), map.key()).addLeavesTo(leaves);
      entry.then(new Step(1, true), map.value()).addLeavesTo(leaves);
    } else {
      leaves.add(this);
    }
  }

  private LeafPath then(Step step, DataType reached) {
    return new LeafPath(column, Stream.concat(steps.stream(), Stream.of(step)).toList(), reached);
  }
}
