package dev.writepath.driver.destination;

import dev.writepath.data.StructType;
import dev.writepath.job.Locations;
import dev.writepath.job.Options;
import dev.writepath.job.WriteException;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;

/** The columns that a folder's files hold, as well as their format records them. */
interface FileColumns {
  /** For files that show no columns. Anything fits. */
  FileColumns UNKNOWN =
      new FileColumns() {
        @Override
        public StructType preferredTypes(StructType input) {
          return StructType.of();
        }

        @Override
        public StructType fit(Incoming input, Consumer<String> warn) {
          return input.schema();
        }
      };

  /** The types with which to parse text that has the columns of {@code input}. */
  StructType preferredTypes(StructType input);

  /**
   * The columns that new files must have.
   *
   * @throws WriteException if the input contradicts the files
   */
  StructType fit(Incoming input, Consumer<String> warn);

  /**
   * The writer's options, with those that new files need to be like the old.
   *
   * @throws WriteException if one that was given contradicts the files
   */
  default Options adopt(Options given, StructType input) {
    return given;
  }

  /** Whether the files have a column of this name. */
  default boolean holds(String name) {
    return false;
  }

  static String leftNull(Path folder, String column) {
    return "The input lacks the column %s of %s, which is null in the new rows."
        .formatted(column, Locations.show(folder));
  }
}
