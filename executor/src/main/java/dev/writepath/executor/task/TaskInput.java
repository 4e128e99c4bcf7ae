package dev.writepath.executor.task;

import com.google.protobuf.ByteString;
import dev.writepath.data.ColumnBatch;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FileVersion;
import dev.writepath.format.TypeSurvey;
import dev.writepath.job.Condition;
import dev.writepath.job.DiskFault;
import dev.writepath.job.Failures;
import dev.writepath.job.TaskContext;
import dev.writepath.proto.TaskOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The rows of a task's splits, one split after another. Reports progress and notices a kill. */
final class TaskInput implements BatchReader {
  @FunctionalInterface
  interface Opener {
    BatchReader open(FileSplit split) throws IOException;
  }

  private final Deque<FileSplit> unfinished;
  private final Opener opener;
  private final Optional<BadRowFile> badRows;
  private final Optional<TypeSurvey> survey;
  private final Configuration conf;
  private final TaskContext context;
  private @Nullable BatchReader reader;
  private @Nullable ColumnBatch peeked;
  private volatile long rows;
  private long finishedBytes;

  TaskInput(
      List<FileSplit> splits,
      Opener opener,
      Optional<BadRowFile> badRows,
      Optional<TypeSurvey> survey,
      Configuration conf,
      TaskContext context) {
    this.conf = conf;
    this.badRows = badRows;
    this.survey = survey;
    this.unfinished = new ArrayDeque<>(splits);
    this.opener = opener;
    this.context = context;
  }

  /** What the driver is told of the reading, once it is over. */
  TaskOutput.Builder describe() {
    TaskOutput.Builder output = TaskOutput.newBuilder();
    badRows.ifPresent(file -> file.describe(output));
    survey.ifPresent(evidence -> output.setSurvey(ByteString.copyFrom(evidence.save())));
    return output;
  }

  long rowsRead() {
    return rows;
  }

  /** Whether {@link #next} has more to give. May read, but consumes nothing. */
  boolean hasRows() throws IOException {
    while (peeked == null && !unfinished.isEmpty()) {
      context.checkNotKilled();
      peeked = read(unfinished.element());
      long total = rows + (peeked == null ? 0 : peeked.size());
      rows = total;
      context.reportProgress(rows, bytesRead());
    }
    return peeked != null;
  }

  @Override
  public @Nullable ColumnBatch next() throws IOException {
    ColumnBatch batch = hasRows() ? peeked : null;
    peeked = null;
    return batch;
  }

  @Override
  public long bytesRead() {
    // A reader goes past its split's end to finish the last row.
    return finishedBytes
        + (reader == null ? 0 : Math.min(reader.bytesRead(), unfinished.element().length()));
  }

  @Override
  public void close() throws IOException {
    try {
      closeSplit();
    } finally {
      if (badRows.isPresent()) {
        badRows.get().close();
      }
    }
  }

  private void closeSplit() throws IOException {
    BatchReader open = reader;
    reader = null;
    if (open != null) {
      open.close();
    }
  }

  /** The next rows of {@code split}, or null once it is finished and closed. */
  private @Nullable ColumnBatch read(FileSplit split) throws IOException {
    try {
      if (reader == null) {
        reader = opener.open(split);
      }
      ColumnBatch batch = reader.next();
      if (batch == null) {
        closeSplit();
        FileVersion.requireUnchanged(split, conf);
        finishedBytes += unfinished.remove().length();
      }
      return batch;
    } catch (IOException | RuntimeException e) {
      if (Failures.isKill(context)) {
        throw e;
      }
      FileVersion.explain(e, split, conf);
      if (e instanceof RuntimeException && !(e instanceof UncheckedIOException)) {
        throw e;
      }
      if (DiskFault.of(e).equals(Optional.of(DiskFault.DENIED))) {
        throw DiskFault.DENIED.explain("Cannot read " + split.path(), e);
      }
      throw Condition.FAILED_READ_FILE.error(
          e,
          "Cannot read %s: %s. Check that the file is readable and that nothing changes it during the job.",
          split.path(),
          Failures.describe(e));
    }
  }
}
