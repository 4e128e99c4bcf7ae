package dev.writepath.layout;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.data.StructVector;
import java.util.List;

/**
 * One level of an output's partitioning.
 *
 * @param name as folders spell it
 * @param source the position of a column among those written, and then of a field in each struct
 */
public record PartitionLevel(String name, PartitionTransform transform, List<Integer> source) {
  /** Whether the values are other than a column's own, and so need a column of their own. */
  public boolean isDerived() {
    return source.size() > 1 || !transform.equals(PartitionTransform.IDENTITY);
  }

  /** The source, with a dot between the names that lead to it. */
  public Field sourceIn(StructType schema) {
    Field field = schema.field(source.get(0));
    for (int index : source.subList(1, source.size())) {
      Field part = ((StructType) field.type()).field(index);
      field = new Field(field.name() + "." + part.name(), part.type());
    }
    return field;
  }

  /** The level as {@code --partition-by} spells it. */
  public String describe(StructType schema) {
    String term = new PartitionTransform.Term(transform, sourceIn(schema).name()).toString();
    // A column that is itself named day(at) has that spelling, so the transform needs another.
    while (!transform.equals(PartitionTransform.IDENTITY)
        && schema.find(term, /* caseSensitive= */ false).isPresent()) {
      term = term.replaceFirst("\\(", " (");
    }
    return term;
  }

  ColumnVector sourceIn(ColumnBatch batch) {
    ColumnVector vector = batch.column(source.get(0));
    for (int index : source.subList(1, source.size())) {
      vector = ((StructVector) vector).field(index);
    }
    return vector;
  }
}
