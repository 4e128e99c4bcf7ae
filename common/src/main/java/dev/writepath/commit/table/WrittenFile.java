package dev.writepath.commit.table;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A complete data file, with all that a table records of it.
 *
 * @param partition a value per partition column, as {@code Values} has them
 */
public record WrittenFile(
    String path, long length, List<@Nullable Object> partition, FileMetrics metrics)
    implements Serializable {
  @Override
  public String toString() {
    return "%s (%d rows)".formatted(path, metrics.rows());
  }
}
