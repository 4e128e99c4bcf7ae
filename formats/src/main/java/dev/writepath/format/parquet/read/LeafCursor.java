package dev.writepath.format.parquet.read;

import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** A position among the levels and values of one leaf column, from row group to row group. */
final class LeafCursor {
  /** Values are taken from the reader, so it never calls this. */
  private static final PrimitiveConverter NO_CONVERTER = new PrimitiveConverter() {};

  final ColumnDescriptor column;

  @SuppressWarnings("NullAway.Init") // Nothing is read before a row group is opened.
  private ColumnReader reader;

  private long remaining;

  LeafCursor(ColumnDescriptor column) {
    this.column = column;
  }

  void open(PageReadStore rowGroup, @Nullable ParsedVersion writer) {
    var pages = rowGroup.getPageReader(column);
    remaining = pages.getTotalValueCount();
    reader = new ColumnReaderImpl(column, pages, NO_CONVERTER, writer);
  }

  /** Where the current value is to be had. */
  ColumnReader reader() {
    return reader;
  }

  int definition() {
    if (remaining <= 0) {
      throw miscount("fewer");
    }
    return reader.getCurrentDefinitionLevel();
  }

  /** Is 0 at the end of the row group, as at the start of a row. */
  int repetition() {
    return reader.getCurrentRepetitionLevel();
  }

  /** Moves past a null, or a value that has been taken. */
  void advance() {
    remaining--;
    reader.consume();
  }

  /** Moves past whatever is here. */
  void skip() {
    if (definition() == column.getMaxDefinitionLevel()) {
      reader.skip();
    }
    advance();
  }

  void checkExhausted() {
    if (remaining > 0) {
      throw miscount("more");
    }
  }

  private ParquetDecodingException miscount(String comparison) {
    return new ParquetDecodingException(
        "the column %s has %s rows than its row group"
            .formatted(String.join(".", column.getPath()), comparison));
  }
}
