package dev.writepath.executor.writer;

import dev.writepath.data.ColumnBatch;
import java.io.IOException;

/**
 * Writes the files of partitions and buckets with only one open at a time. It needs its rows in the
 * job's {@linkplain WriteJobDescription#requiredOrdering order}, so the task pays for a sort.
 */
public final class DynamicPartitionDataSingleWriter extends BaseDynamicPartitionDataWriter {
  public DynamicPartitionDataSingleWriter(WriteJobDescription description, WriteAttempt attempt) {
    super(description, attempt);
  }

  @Override
  void writeBatch(ColumnBatch batch) throws IOException {
    writeSorted(batch);
  }
}
