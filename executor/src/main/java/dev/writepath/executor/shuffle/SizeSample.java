package dev.writepath.executor.shuffle;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.executor.writer.WriteJobDescription;
import dev.writepath.format.OutputWriter;
import dev.writepath.job.Failures;
import dev.writepath.proto.MapStatus;
import java.io.IOException;
import java.util.function.LongSupplier;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Some of a task's rows, which it writes as an output file only to learn that file's size. Nothing
 * else tells what a format and its codec make of them.
 */
public final class SizeSample {
  private static final long MOST_BYTES = 8 << 20;

  /** Small files compress less, so the sample is kept to about the rows of one. */
  private static final int BYTES_PER_TARGET_BYTE = 3;

  private final ColumnBatch rows;
  private final long wantedBytes;
  private final LongSupplier rowsRead;
  private long offered;
  private double weight;

  /**
   * @param targetFileSize 0 to take no sample
   * @param rowsRead how many rows the task has read; a task that sorts has read all by its first
   *     block
   */
  public SizeSample(
      StructType schema, long targetFileSize, long memoryBudget, LongSupplier rowsRead) {
    this.rows = new ColumnBatch(schema);
    this.wantedBytes =
        Math.min(
            Math.min(targetFileSize, MOST_BYTES) * BYTES_PER_TARGET_BYTE,
            Math.min(MOST_BYTES, memoryBudget / 16));
    this.rowsRead = rowsRead;
  }

  /** Takes from a block in step with the task's progress, so that all partitions have a say. */
  void offer(ColumnBatch block, int blockWeight) {
    offered += block.size();
    double due = (double) wantedBytes * offered / Math.max(offered, rowsRead.getAsLong());
    if (rows.bytesUsed() < due) {
      long room = wantedBytes - rows.bytesUsed();
      long fitting = Math.max(1, room * block.size() / Math.max(1, block.bytesUsed()));
      int taken = (int) Math.min(block.size(), fitting);
      rows.appendRange(block, 0, taken);
      weight += (double) blockWeight * taken / block.size();
    }
  }

  /** Writes the sample to {@code path}, where it stays until the job's scratch files go. */
  void measure(
      WriteJobDescription description, Path path, TaskAttemptContext task, MapStatus.Builder status)
      throws IOException {
    if (rows.size() == 0) {
      return;
    }
    ColumnBatch data = rows.select(description.dataColumns());
    OutputWriter file = description.writerFactory().newInstance(path, task);
    try {
      file.write(data, 0, data.size());
      status.setSampleWeight(Math.round(weight)).setSampleFileBytes(file.finish());
    } catch (IOException | RuntimeException e) {
      Failures.cleanUp(e, file::abandon);
      throw e;
    }
  }
}
