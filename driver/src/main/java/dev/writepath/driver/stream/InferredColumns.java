package dev.writepath.driver.stream;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.Schemas;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.function.Consumer;

/** Keeps a stream whose schema was inferred from silently dropping what later files bring. */
final class InferredColumns {
  private InferredColumns() {}

  /** Refuses columns that the stream lacks, and warns of those that look like another type. */
  static void compare(String path, DataType found, DataType streams, Consumer<String> warn) {
    if (found instanceof StructType columns && streams instanceof StructType known) {
      for (Field column : columns.fields()) {
        String name = path.isEmpty() ? column.name() : path + "." + column.name();
        int index = known.indexOf(column.name(), false).orElseThrow(() -> unknown(name));
        compare(name, column.type(), known.field(index).type(), warn);
      }
    } else if (found instanceof ArrayType array && streams instanceof ArrayType known) {
      compare(path, array.element(), known.element(), warn);
    } else if (streams != ScalarType.STRING
        && !found.equals(streams)
        && !Schemas.widens(found, streams)) {
      warn.accept(
          "In a later batch the column %s looks like %s. It is read as %s, as in the first batch."
              .formatted(path, found.sql(), streams.sql()));
    }
  }

  private static WriteException unknown(String column) {
    return new WriteException(
        Condition.CANNOT_MERGE_SCHEMAS,
        ("New input has the column %s, which the stream's first batch did not. Move those files"
                + " away, or start another stream with a --schema that has it. If the stream began without the columns of a glob's"
                + " folders, go on with --conf writepath.input.globPartitions=false.")
            .formatted(column));
  }
}
