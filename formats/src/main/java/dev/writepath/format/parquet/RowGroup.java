package dev.writepath.format.parquet;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.parquet.page.ColumnChunkWriter;
import dev.writepath.format.parquet.page.PageBuffer;
import dev.writepath.format.parquet.page.Shredder;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;

/**
 * The rows of one row group, held as compressed pages until they are written to the file.
 *
 * <p>Once written and closed it can {@link #restart} as another. Growing every column's buffers
 * anew would be much of the cost of a small file.
 */
final class RowGroup implements AutoCloseable {
  private final ParquetOutputWriterFactory job;

  private final PageBuffer buffer = new PageBuffer();
  private final Shredder shredder = new Shredder();
  private final ColumnChunkWriter[] columns;
  private BytesInputCompressor compressor;
  private ColumnChunkPageWriteStore pages;
  private int rows;

  RowGroup(ParquetOutputWriterFactory job) {
    this.job = job;

    compressor = job.options.codec.newCompressor(job.pagePool);
    pages = newStore(job, compressor);
    columns = new ColumnChunkWriter[job.columns.size()];
    Arrays.setAll(
        columns, i -> job.columns.get(i).open(pages, buffer, shredder, /* finished= */ null));
  }

  void restart() {
    compressor = job.options.codec.newCompressor(job.pagePool);
    pages = newStore(job, compressor);
    Arrays.setAll(columns, i -> job.columns.get(i).open(pages, buffer, shredder, columns[i]));
    rows = 0;
  }

  void append(ColumnBatch batch, int from, int to) throws IOException {
    for (ColumnChunkWriter column : columns) {
      column.write(batch, from, to);
    }
    rows += to - from;
  }

  int rows() {
    return rows;
  }

  long encodedBytes() {
    long bytes = 0;
    for (ColumnChunkWriter column : columns) {
      bytes += column.encodedBytes();
    }
    return bytes;
  }

  /** Makes {@link #encodedBytes} count compressed pages, where the columns' writers can. */
  void endPages() throws IOException {
    for (ColumnChunkWriter column : columns) {
      column.endPage();
    }
  }

  long memoryBytes() {
    // The compressor's output buffer grows in step with the page buffer.
    long bytes = 2 * buffer.memoryBytes() + shredder.memoryBytes();
    for (ColumnChunkWriter column : columns) {
      bytes += column.memoryBytes();
    }
    return bytes;
  }

  /** The part of {@link #memoryBytes} that is not pages, and so outlasts {@link #close}. */
  long bufferBytes() {
    long bytes = memoryBytes();
    for (ColumnDescriptor column : job.schema.getColumns()) {
      bytes -= pages.getPageWriter(column).allocatedSize();
    }
    return bytes;
  }

  void writeTo(ParquetFileWriter file) throws IOException {
    for (ColumnChunkWriter column : columns) {
      column.finish();
    }
    file.startBlock(rows);
    pages.flushToFileWriter(file);
    file.endBlock();
  }

  @Override
  public void close() {
    pages.close();
    compressor.release();
  }

  private static ColumnChunkPageWriteStore newStore(
      ParquetOutputWriterFactory job, BytesInputCompressor compressor) {
    return new ColumnChunkPageWriteStore(
        compressor,
        job.schema,
        job.pagePool,
        job.options.indexTruncation,
        job.options.pageChecksums);
  }
}
