package dev.writepath.format.parquet;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.parquet.page.ColumnChunkWriter;
import dev.writepath.format.parquet.page.PageBuffer;
import java.io.IOException;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;

/** The rows of one row group, held as compressed pages until they are written to the file. */
final class RowGroup implements AutoCloseable {
  private final BytesInputCompressor compressor;
  private final ColumnChunkPageWriteStore pages;
  private final PageBuffer buffer = new PageBuffer();
  private final ColumnChunkWriter[] columns;
  private int rows;

  RowGroup(ParquetOutputWriterFactory job) {
    compressor = job.options.codec.newCompressor();
    pages =
        new ColumnChunkPageWriteStore(
            compressor,
            job.schema,
            HeapByteBufferAllocator.getInstance(),
            job.options.indexTruncation,
            job.options.pageChecksums);
    columns = new ColumnChunkWriter[job.columns.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = job.columns.get(i).open(pages, buffer);
    }
  }

  void append(ColumnBatch batch, int from, int to) throws IOException {
    for (int i = 0; i < columns.length; i++) {
      columns[i].write(batch.column(i), from, to);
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

  long memoryBytes() {
    // The compressor's output buffer grows in step with the page buffer.
    long bytes = 2 * buffer.memoryBytes();
    for (ColumnChunkWriter column : columns) {
      bytes += column.memoryBytes();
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
}
