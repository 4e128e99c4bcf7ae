package dev.writepath.format.parquet.shred;

import dev.writepath.format.parquet.page.FloatingPointStatistics;
import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;

/**
 * Passes pages on, with the statistics of {@link FloatingPointStatistics} for floats and doubles.
 */
record NanAwarePageWriter(PageWriter pages) implements PageWriter {
  @Override
  public void writePage(
      BytesInput bytes,
      int values,
      int rows,
      Statistics<?> statistics,
      SizeStatistics sizes,
      GeospatialStatistics shapes,
      Encoding repetitions,
      Encoding definitions,
      Encoding encoding)
      throws IOException {
    pages.writePage(
        bytes,
        values,
        rows,
        FloatingPointStatistics.from(statistics),
        sizes,
        shapes,
        repetitions,
        definitions,
        encoding);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int values,
      int rows,
      Statistics<?> statistics,
      Encoding repetitions,
      Encoding definitions,
      Encoding encoding)
      throws IOException {
    pages.writePage(
        bytes,
        values,
        rows,
        FloatingPointStatistics.from(statistics),
        repetitions,
        definitions,
        encoding);
  }

  @Deprecated
  @Override
  public void writePage(
      BytesInput bytes,
      int values,
      Statistics<?> statistics,
      Encoding repetitions,
      Encoding definitions,
      Encoding encoding)
      throws IOException {
    pages.writePage(
        bytes,
        values,
        FloatingPointStatistics.from(statistics),
        repetitions,
        definitions,
        encoding);
  }

  @Override
  public void writePageV2(
      int rows,
      int nulls,
      int values,
      BytesInput repetitions,
      BytesInput definitions,
      Encoding encoding,
      BytesInput data,
      Statistics<?> statistics,
      SizeStatistics sizes,
      GeospatialStatistics shapes)
      throws IOException {
    pages.writePageV2(
        rows,
        nulls,
        values,
        repetitions,
        definitions,
        encoding,
        data,
        FloatingPointStatistics.from(statistics),
        sizes,
        shapes);
  }

  @Override
  public void writePageV2(
      int rows,
      int nulls,
      int values,
      BytesInput repetitions,
      BytesInput definitions,
      Encoding encoding,
      BytesInput data,
      Statistics<?> statistics)
      throws IOException {
    pages.writePageV2(
        rows,
        nulls,
        values,
        repetitions,
        definitions,
        encoding,
        data,
        FloatingPointStatistics.from(statistics));
  }

  @Override
  public void writeDictionaryPage(DictionaryPage page) throws IOException {
    pages.writeDictionaryPage(page);
  }

  @Override
  public long getMemSize() {
    return pages.getMemSize();
  }

  @Override
  public long allocatedSize() {
    return pages.allocatedSize();
  }

  @Override
  public String memUsageString(String prefix) {
    return pages.memUsageString(prefix);
  }
}
