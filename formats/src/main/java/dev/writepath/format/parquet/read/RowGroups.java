package dev.writepath.format.parquet.read;

import dev.writepath.format.FileSplit;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.VersionParser;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** Moves the leaves through the row groups of a split, with one of them in memory at a time. */
final class RowGroups {
  private final ParquetFileReader reader;
  private final FileSplit split;
  private final List<LeafReader> leaves;
  private final @Nullable ParsedVersion writer;
  private final Decompressors decompressors;
  private @Nullable PageReadStore open;
  private int nextIndex;
  private long rowsLeft;
  private double bytesPerRow;
  private long bytesOpened;

  RowGroups(
      ParquetFileReader reader,
      FileSplit split,
      List<LeafReader> leaves,
      Decompressors decompressors) {
    this.decompressors = decompressors;
    this.reader = reader;
    this.split = split;
    this.leaves = leaves;
    writer = parseWriter(reader.getFileMetaData().getCreatedBy());
    reader.setRequestedSchema(leaves.stream().map(leaf -> leaf.column).toList());
  }

  /** Readies up to {@code most} rows, which the caller must read. Returns 0 at the end. */
  int take(int most) throws IOException {
    while (rowsLeft == 0) {
      for (LeafReader leaf : leaves) {
        leaf.checkExhausted();
      }
      if (nextIndex == reader.getRowGroups().size()) {
        return 0;
      }
      openIfInSplit(nextIndex++);
    }
    int rows = (int) Math.min(most, rowsLeft);
    rowsLeft -= rows;
    return rows;
  }

  long bytesRead() {
    return bytesOpened - (long) (rowsLeft * bytesPerRow);
  }

  private void openIfInSplit(int index) throws IOException {
    BlockMetaData group = reader.getRowGroups().get(index);
    if (group.getRowCount() == 0) {
      return;
    }
    long start = group.getStartingPos();
    if (group.getRowCount() < 0 || start < 0 || start >= split.fileLength()) {
      throw new ParquetDecodingException("its footer has an impossible row group");
    }
    if (start >= split.start() && start < split.end()) {
      if (open != null) {
        open.close();
      }
      open = reader.readRowGroup(index);
      for (LeafReader leaf : leaves) {
        leaf.open(
            new DataPageReader(
                leaf.column, open.getPageReader(leaf.column), writer, decompressors));
      }
      rowsLeft = group.getRowCount();
      bytesOpened += group.getCompressedSize();
      bytesPerRow = (double) group.getCompressedSize() / rowsLeft;
    }
  }

  /** parquet-java works around the known faults of a writer, and all of them if it is unknown. */
  private static @Nullable ParsedVersion parseWriter(@Nullable String createdBy) {
    try {
      return createdBy == null ? null : VersionParser.parse(createdBy);
    } catch (VersionParser.VersionParseException | RuntimeException e) {
      return null;
    }
  }
}
