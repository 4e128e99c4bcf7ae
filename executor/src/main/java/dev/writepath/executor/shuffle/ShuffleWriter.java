package dev.writepath.executor.shuffle;

import dev.writepath.data.ColumnBatch;
import dev.writepath.executor.writer.KeyChanges;
import dev.writepath.executor.writer.WriteJobDescription;
import dev.writepath.format.BatchReader;
import dev.writepath.proto.MapStatus;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Writes the shuffle file of one attempt. */
public final class ShuffleWriter {
  private final WriteJobDescription description;
  private final Path file;
  private final TaskAttemptContext task;
  private final BlockCodec codec = new BlockCodec();
  private final ColumnBatch block;

  /** Plain text grows with its rows' size, and any other file with their compressed size. */
  private final boolean isPlainText;

  private final MapStatus.Builder status = MapStatus.newBuilder();

  /** A writer of {@code file}, whose name no other attempt has. */
  public ShuffleWriter(WriteJobDescription description, Path file, TaskAttemptContext task) {
    this.description = description;
    this.file = file;
    this.task = task;
    isPlainText = description.writerFactory().fileExtension().matches("\\.(csv|json|txt)");
    block = new ColumnBatch(description.rowSchema());
  }

  /**
   * Writes rows that come grouped by partition and bucket.
   *
   * @param sample is shown every block
   */
  public MapStatus write(BatchReader rows, SizeSample sample) throws IOException {
    try (FSDataOutputStream out =
        file.getFileSystem(task.getConfiguration()).create(file, /* overwrite= */ false)) {
      for (ColumnBatch batch = rows.next(); batch != null; batch = rows.next()) {
        ColumnBatch keys = batch.select(description.keyColumns());
        KeyChanges changes = new KeyChanges(batch, description.keyColumns());
        for (int from = 0, to; from < batch.size(); from = to) {
          to = changes.nextAfter(from);
          ColumnBatch own = rowsOf(batch, from, to);
          int length = codec.write(own, out);
          int weight =
              isPlainText ? (int) own.select(description.dataColumns()).bytesUsed() : length;
          status
              .addBlocksBuilder()
              .setKey(BlockCodec.key(keys, from))
              .setLength(length)
              .setRows(own.size())
              .setWeight(weight);
          sample.offer(own, weight);
        }
      }
    }
    sample.measure(description, file.suffix(".sample"), task, status);
    return status.setFile(file.getName()).build();
  }

  private ColumnBatch rowsOf(ColumnBatch batch, int from, int to) {
    if (to - from == batch.size()) {
      return batch;
    }
    block.clear();
    block.appendRange(batch, from, to);
    return block;
  }
}
