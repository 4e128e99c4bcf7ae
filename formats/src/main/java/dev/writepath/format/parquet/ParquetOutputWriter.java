package dev.writepath.format.parquet;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.WriterMemory;
import java.io.IOException;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;

/** One Parquet file. Decides where each row group ends. */
final class ParquetOutputWriter implements MeasuredWriter, WriterMemory.Holder {
  /** A spare row group is outside the task's memory, so it may hold only this part of as much. */
  private static final int SPARE_SHARE = 8;

  private final ParquetOutputWriterFactory job;
  private final AbortableFile target;
  private final ParquetFileWriter file;
  private final WriterMemory memory = WriterMemory.ofCurrentTask();

  /** Null until a row needs one, so that an empty file has no row group. */
  private @Nullable RowGroup group;

  ParquetOutputWriter(ParquetOutputWriterFactory job, AbortableFile target) throws IOException {
    this.job = job;
    this.target = target;
    file =
        new ParquetFileWriter(
            target,
            job.schema,
            ParquetFileWriter.Mode.CREATE,
            job.options.rowGroupBytes,
            job.options.maxPadding,
            job.options.indexTruncation,
            job.options.statisticsTruncation,
            job.options.pageChecksums);
    try {
      file.start();
    } catch (IOException | RuntimeException e) {
      try {
        target.abort();
      } catch (IOException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws IOException {
    int row = from;
    while (row < to) {
      if (group == null) {
        group = startGroup();
      }
      // On HDFS this is less than the configured size near the end of a block.
      long maxBytes = file.getNextRowGroupSize();
      int end = row + Math.min(to - row, rowsUntilNextCheck(group, maxBytes, batch));
      group.append(batch, row, end);
      row = end;
      if (group.rows() == job.options.rowGroupRows || group.encodedBytes() >= maxBytes) {
        finishGroup(group);
      } else {
        memory.hold(this, group.memoryBytes());
      }
    }
  }

  /** Memory is short, so this keeps nothing. */
  @Override
  public void flush() throws IOException {
    if (group != null) {
      group.writeTo(file);
      dropGroup();
    }
  }

  @Override
  public long measure() throws IOException {
    if (group == null) {
      return file.getPos();
    }
    group.endPages();
    return file.getPos() + group.encodedBytes();
  }

  @Override
  public long finish() throws IOException {
    if (group != null) {
      finishGroup(group);
    }
    file.end(job.footerKeys);
    return file.getPos();
  }

  @Override
  public ParquetMetadata footer() {
    return file.getFooter();
  }

  @Override
  public void abandon() throws IOException {
    try {
      dropGroup();
    } finally {
      target.abort();
    }
  }

  private RowGroup startGroup() {
    RowGroup spare = job.spareGroups.poll();
    if (spare == null) {
      return new RowGroup(job);
    }
    spare.restart();
    return spare;
  }

  private void finishGroup(RowGroup full) throws IOException {
    full.writeTo(file);
    boolean isWorthKeeping = full.bufferBytes() <= memory.limit() / SPARE_SHARE;
    dropGroup();
    if (isWorthKeeping) {
      job.spareGroups.offer(full);
    }
  }

  /** About as many rows as fill the row group, but never a large part of the memory. */
  private int rowsUntilNextCheck(RowGroup open, long maxBytes, ColumnBatch batch) {
    long room = Math.min(maxBytes - open.encodedBytes(), memory.limit() / 4);
    long rows = room / Math.max(1, batch.bytesUsed() / batch.size());
    int mostRows = Math.min(ColumnBatch.TARGET_ROWS, job.options.rowGroupRows - open.rows());
    return (int) Math.max(1, Math.min(rows, mostRows));
  }

  private void dropGroup() {
    memory.release(this);
    if (group != null) {
      group.close();
      group = null;
    }
  }
}
