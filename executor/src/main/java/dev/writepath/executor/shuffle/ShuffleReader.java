package dev.writepath.executor.shuffle;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.TaskContext;
import dev.writepath.proto.PlannedFile;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads blocks for one task of the second stage. Reports progress and notices a kill. */
public final class ShuffleReader implements Closeable {
  private static final int MOST_OPEN_FILES = 32;

  private final Path folder;
  private final FileSystem fs;
  private final TaskContext context;
  private final BlockCodec codec = new BlockCodec();
  private final ColumnBatch block;
  private final ColumnBatch slice;
  private final Map<String, FSDataInputStream> open = new HashMap<>();
  private @Nullable String lastOpened;
  private long rows;
  private long bytes;

  public ShuffleReader(Path folder, StructType schema, Configuration conf, TaskContext context)
      throws IOException {
    this.folder = folder;
    this.fs = folder.getFileSystem(conf);
    this.context = context;
    block = new ColumnBatch(schema);
    slice = new ColumnBatch(schema);
  }

  /** The rows of one file. They must be read before those of the next. */
  public BatchReader rowsOf(PlannedFile file) {
    Iterator<PlannedFile.Part> parts = file.getPartsList().iterator();
    return new BatchReader() {
      @Override
      public @Nullable ColumnBatch next() throws IOException {
        return parts.hasNext() ? read(parts.next()) : null;
      }

      @Override
      public long bytesRead() {
        return bytes;
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void close() {
    open.values().forEach(IOUtils::closeStream);
  }

  private ColumnBatch read(PlannedFile.Part part) throws IOException {
    context.checkNotKilled();
    try {
      codec.read(stream(part.getFile()), part, block);
    } catch (FileNotFoundException e) {
      throw Condition.TASK_FAILED.error(
          e,
          "The job's scratch file %s is gone. Run the job again, and let nothing remove that folder meanwhile.",
          Locations.show(new Path(folder, part.getFile())));
    }
    int count = part.getEndRow() - part.getFirstRow();
    rows += count;
    bytes += (long) part.getLength() * count / part.getRows();
    context.reportProgress(rows, bytes);
    if (count == block.size()) {
      return block;
    }
    slice.clear();
    slice.appendRange(block, part.getFirstRow(), part.getEndRow());
    return slice;
  }

  /** Each partition goes through the files in one order, so the newest is the one to give up. */
  private FSDataInputStream stream(String name) throws IOException {
    FSDataInputStream stream = open.get(name);
    if (stream == null) {
      if (open.size() == MOST_OPEN_FILES) {
        IOUtils.closeStream(open.remove(lastOpened));
      }
      stream = fs.open(new Path(folder, name));
      open.put(name, stream);
      lastOpened = name;
    }
    return stream;
  }
}
