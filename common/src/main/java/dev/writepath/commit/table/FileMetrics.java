package dev.writepath.commit.table;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a Parquet file's footer says of the whole file.
 *
 * @param rowGroupStarts the offsets at which a reader may split the file
 */
public record FileMetrics(long rows, List<Long> rowGroupStarts, List<Column> columns)
    implements Serializable {
  /**
   * One leaf column. Whatever is null is unknown.
   *
   * @param values how many it has, nulls and NaNs included
   * @param lower the least value, in Parquet's plain encoding without a length
   */
  @SuppressWarnings(
      "ArrayRecordComponent") // Nothing calls equals, so the arrays' identity does no harm.
  public record Column(
      int fieldId,
      long bytes,
      long values,
      @Nullable Long nulls,
      @Nullable Long nans,
      byte @Nullable [] lower,
      byte @Nullable [] upper)
      implements Serializable {}
}
