package dev.writepath.format.parquet.page;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Cuts a leaf column into pages, each of whole rows. */
public final class ColumnPageWriter implements ColumnChunkWriter {
  /** The name that version 1 pages have for it, and that every reader knows. */
  @SuppressWarnings("deprecation")
  private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

  private final LeafPath leaf;
  private final PrimitiveType type;
  private final PageOptions options;
  private final PageBuffer buffer;
  private final Shredder shredder;
  private final boolean isRepeated;
  private final PageLevels repetitions;
  private final PageLevels definitions;
  private final ValueList values;
  private final DictionaryEncoder dictionary;
  private PageWriter pages;
  private int rows;

  /** A writer of {@code leaf}, which the file stores as {@code column}. */
  public ColumnPageWriter(
      LeafPath leaf,
      ColumnDescriptor column,
      PageOptions options,
      PageWriter pages,
      PageBuffer buffer,
      Shredder shredder) {
    this.leaf = leaf;
    this.options = options;
    this.pages = pages;
    this.buffer = buffer;
    this.shredder = shredder;
    type = column.getPrimitiveType();
    isRepeated = column.getMaxRepetitionLevel() > 0;
    repetitions = new PageLevels(column.getMaxRepetitionLevel());
    definitions = new PageLevels(column.getMaxDefinitionLevel());
    values = ValueList.of(leaf.type(), type);
    dictionary =
        new DictionaryEncoder(
            ValueList.of(leaf.type(), type), takesDictionary(type) ? options.dictionaryBytes() : 0);
  }

  /** Begins another chunk after {@link #finish}, with the memory that the last one grew. */
  public void restart(PageWriter nextPages) {
    pages = nextPages;
    dictionary.restart();
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws IOException {
    ColumnVector vector = leaf.vectorIn(batch);
    int row = from;
    while (row < to) {
      int fitting = rowsThatFit(batch, vector, row, Math.min(to - row, options.pageRows() - rows));
      if (fitting == 0 && rows > 0) {
        writePage(/* isLast= */ false);
      } else {
        // A row larger than a page gets one to itself.
        int end = row + Math.max(fitting, 1);
        append(batch, vector, row, end);
        row = end;
      }
    }
  }

  @Override
  public void endPage() throws IOException {
    if (rows > 0) {
      writePage(/* isLast= */ false);
    }
  }

  @Override
  public void finish() throws IOException {
    if (rows > 0) {
      writePage(/* isLast= */ true);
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
        + repetitions.memoryBytes()
        + definitions.memoryBytes()
        + values.memoryBytes()
        + dictionary.memoryBytes();
  }

  /** The same types as in the version 1 files of parquet-java, which readers are tested on. */
  private static boolean takesDictionary(PrimitiveType type) {
    return type.getPrimitiveTypeName() != PrimitiveTypeName.BOOLEAN
        && type.getPrimitiveTypeName() != PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
  }

  private int rowsThatFit(ColumnBatch batch, ColumnVector vector, int from, int most) {
    long room = options.pageBytes() - values.plainBytes();
    // Nulls and empty lists take no room among the values, but their levels do.
    if (room <= 0 || (isRepeated && definitions.size() >= options.pageBytes())) {
      return 0;
    }
    int first = leaf.start(batch, from);
    int end = first + values.rowsThatFit(vector, first, leaf.start(batch, from + most), room);
    int fitting = isRepeated ? most : end - first;
    while (leaf.start(batch, from + fitting) > end) {
      fitting--;
    }
    return fitting;
  }

  private void append(ColumnBatch batch, ColumnVector vector, int from, int to) {
    if (isRepeated || vector.hasNulls()) {
      shredder.shred(leaf, batch, from, to);
      repetitions.append(shredder.repetitions(), shredder.entries());
      definitions.append(shredder.definitions(), shredder.entries());
    } else {
      definitions.appendGreatest(to - from);
    }
    values.append(vector, leaf.start(batch, from), leaf.start(batch, to));
    rows += to - from;
  }

  private void writePage(boolean isLast) throws IOException {
    buffer.clear();
    repetitions.write(buffer);
    definitions.write(buffer);
    boolean asIds = dictionary.tryWrite(values, isLast, buffer);
    if (!asIds) {
      values.writePlain(buffer);
    }
    int nulls = definitions.size() - values.size();
    SizeStatistics sizes = sizeStatistics();
    // Comparing strings is slow, and their repeats cannot change the bounds.
    boolean dropsRepeats = asIds && type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY;
    pages.writePage(
        buffer.view(),
        /* valueCount= */ definitions.size(),
        rows,
        statistics(dropsRepeats ? dictionary.withoutRepeats(values) : values, nulls),
        sizes,
        /* geospatialStatistics= */ null,
        Encoding.RLE,
        Encoding.RLE,
        asIds ? DICTIONARY : Encoding.PLAIN);
    repetitions.clear();
    definitions.clear();
    rows = 0;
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

  /** Leaves out the histograms of levels, which the format makes optional. */
  private SizeStatistics sizeStatistics() {
    long bytesWithoutLengths =
        type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY
            ? values.plainBytes() - (long) values.size() * Integer.BYTES
            : 0;
    return new SizeStatistics(type, bytesWithoutLengths, List.of(), List.of());
  }
}
