package dev.writepath.executor.writer;

import dev.writepath.commit.table.FileMetrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Sums up a footer's statistics over its row groups. */
final class FooterMetrics {
  /** Bounds travel to the driver, so those of huge values are left out. */
  private static final int LONGEST_BOUND = 4096;

  private FooterMetrics() {}

  static FileMetrics of(ParquetMetadata footer) {
    List<BlockMetaData> groups = footer.getBlocks();
    List<ColumnDescriptor> leaves = footer.getFileMetaData().getSchema().getColumns();
    List<FileMetrics.Column> columns = new ArrayList<>();
    for (int i = 0; i < leaves.size(); i++) {
      int leaf = i;
      // Counts and bounds within arrays and maps say nothing that a filter on rows could use.
      if (leaves.get(leaf).getMaxRepetitionLevel() == 0) {
        columns.add(
            sum(leaves.get(leaf), groups.stream().map(one -> one.getColumns().get(leaf)).toList()));
      }
    }
    return new FileMetrics(
        groups.stream().mapToLong(BlockMetaData::getRowCount).sum(),
        groups.stream().map(BlockMetaData::getStartingPos).toList(),
        columns);
  }

  private static FileMetrics.Column sum(ColumnDescriptor leaf, List<ColumnChunkMetaData> chunks) {
    boolean counted = chunks.stream().allMatch(FooterMetrics::isCounted);
    Optional<Statistics<?>> bounds = counted ? bounds(chunks) : Optional.empty();
    return new FileMetrics.Column(
        leaf.getPrimitiveType().getId().intValue(),
        chunks.stream().mapToLong(ColumnChunkMetaData::getTotalSize).sum(),
        chunks.stream().mapToLong(ColumnChunkMetaData::getValueCount).sum(),
        counted ? total(chunks, Statistics::getNumNulls) : null,
        counted && isFloatingPoint(leaf) ? total(chunks, Statistics::getNanCount) : null,
        bounds.map(Statistics::getMinBytes).orElse(null),
        bounds.map(Statistics::getMaxBytes).orElse(null));
  }

  /** The file has no bounds if any row group lacks them, as one with a NaN does. */
  private static Optional<Statistics<?>> bounds(List<ColumnChunkMetaData> chunks) {
    Statistics<?> merged = null;
    for (ColumnChunkMetaData chunk : chunks) {
      Statistics<?> statistics = chunk.getStatistics();
      if (statistics.getNumNulls() == chunk.getValueCount()) {
        continue;
      }
      if (!statistics.hasNonNullValue() || !statistics.isSmallerThan(2L * LONGEST_BOUND)) {
        return Optional.empty();
      }
      if (merged == null) {
        merged = statistics.copy();
      } else {
        merged.mergeStatistics(statistics);
      }
    }
    return Optional.ofNullable(merged);
  }

  /** Null if a row group lacks the count. */
  private static @Nullable Long total(
      List<ColumnChunkMetaData> chunks, Function<Statistics<?>, Long> count) {
    List<Long> counts = chunks.stream().map(chunk -> count.apply(chunk.getStatistics())).toList();
    return counts.stream().anyMatch(one -> one < 0) ? null : counts.stream().reduce(0L, Long::sum);
  }

  private static boolean isCounted(ColumnChunkMetaData chunk) {
    return chunk.getStatistics() != null && !chunk.getStatistics().isEmpty();
  }

  private static boolean isFloatingPoint(ColumnDescriptor leaf) {
    PrimitiveTypeName type = leaf.getPrimitiveType().getPrimitiveTypeName();
    return type == PrimitiveTypeName.FLOAT || type == PrimitiveTypeName.DOUBLE;
  }
}
