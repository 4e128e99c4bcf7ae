package dev.writepath.format.parquet.page;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Cuts an optional column of a scalar type into pages. */
public final class FlatColumnWriter implements ColumnChunkWriter {
  /** The name that version 1 pages have for it, and that every reader knows. */
  @SuppressWarnings("deprecation")
  private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

  private final PrimitiveType type;
  private final PageOptions options;
  private final PageBuffer buffer;
  private final DefinitionLevels levels = new DefinitionLevels();
  private final ValueList values;
  private final DictionaryEncoder dictionary;
  private PageWriter pages;

  /** A writer of vectors of {@code source}, which the file stores as {@code type}. */
  public FlatColumnWriter(
      DataType source,
      PrimitiveType type,
      PageOptions options,
      PageWriter pages,
      PageBuffer buffer) {
    this.type = type;
    this.options = options;
    this.pages = pages;
    this.buffer = buffer;
    values = ValueList.of(source, type);
    dictionary =
        new DictionaryEncoder(
            ValueList.of(source, type), takesDictionary(type) ? options.dictionaryBytes() : 0);
  }

  /** Begins another chunk after {@link #finish}, with the memory that the last one grew. */
  public void restart(PageWriter nextPages) {
    pages = nextPages;
    dictionary.restart();
  }

  @Override
  public void write(ColumnVector vector, int from, int to) throws IOException {
    int row = from;
    while (row < to) {
      int wanted = Math.min(to - row, options.pageRows() - levels.rows());
      long room = options.pageBytes() - values.plainBytes();
      int fitting = room <= 0 ? 0 : values.rowsThatFit(vector, row, row + wanted, room);
      if (fitting == 0 && levels.rows() > 0) {
        writePage();
      } else {
        // A value larger than a page gets one to itself.
        int end = row + Math.max(fitting, 1);
        levels.append(vector, row, end);
        values.append(vector, row, end);
        row = end;
      }
    }
  }

  @Override
  public void finish() throws IOException {
    if (levels.rows() > 0) {
      writePage();
    }
    ValueList entries = dictionary.entries();
    if (entries.size() > 0) {
      buffer.clear();
      entries.writePlain(buffer);
      pages.writeDictionaryPage(new DictionaryPage(buffer.view(), entries.size(), DICTIONARY));
    }
  }

  @Override
  public long encodedBytes() {
    return pages.getMemSize() + values.plainBytes() + dictionary.entries().plainBytes();
  }

  @Override
  public long memoryBytes() {
    return pages.allocatedSize()
        + levels.memoryBytes()
        + values.memoryBytes()
        + dictionary.memoryBytes();
  }

  /** The same types as in the version 1 files of parquet-java, which readers are tested on. */
  private static boolean takesDictionary(PrimitiveType type) {
    return type.getPrimitiveTypeName() != PrimitiveTypeName.BOOLEAN
        && type.getPrimitiveTypeName() != PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
  }

  private void writePage() throws IOException {
    buffer.clear();
    levels.write(buffer);
    boolean asIds = dictionary.tryWrite(values, buffer);
    if (!asIds) {
      values.writePlain(buffer);
    }
    int nulls = levels.rows() - values.size();
    SizeStatistics sizes = sizeStatistics();
    // Comparing strings is slow, and their repeats cannot change the bounds.
    boolean dropsRepeats = asIds && type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY;
    pages.writePage(
        buffer.view(),
        /* valueCount= */ levels.rows(),
        /* rowCount= */ levels.rows(),
        statistics(dropsRepeats ? dictionary.withoutRepeats(values) : values, nulls),
        sizes,
        /* geospatialStatistics= */ null,
        Encoding.RLE,
        Encoding.RLE,
        asIds ? DICTIONARY : Encoding.PLAIN);
    levels.clear();
    values.truncate(0);
  }

  private Statistics<?> statistics(ValueList present, int nulls) {
    if (!options.statistics()) {
      return Statistics.noopStats(type);
    }
    Statistics<?> statistics = present.statistics();
    statistics.setNumNulls(nulls);
    return statistics;
  }

  /** A flat column needs no histograms of levels: its null count says as much. */
  private SizeStatistics sizeStatistics() {
    long bytesWithoutLengths =
        type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY
            ? values.plainBytes() - (long) values.size() * Integer.BYTES
            : 0;
    return new SizeStatistics(type, bytesWithoutLengths, List.of(), List.of());
  }
}
