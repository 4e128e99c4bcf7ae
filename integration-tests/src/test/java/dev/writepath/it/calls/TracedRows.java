package dev.writepath.it.calls;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Options;
import dev.writepath.job.TaskContext;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** The traces' input: two tasks, of two rows each unless told otherwise, that can fail midway. */
public final class TracedRows implements FileSource {
  static final String ROWS_PER_TASK = "trace.rowsPerTask";
  static final String FAILING_ATTEMPTS = "trace.failingAttempts";

  @Override
  public Inspection inspect(
      List<FileStatus> files, Optional<StructType> declared, FormatContext context) {
    return new Inspection(
        declared.orElseThrow(),
        files.stream().map(file -> FileSplit.whole(file, Options.NONE)).toList(),
        List.of(),
        List.of());
  }

  @Override
  public BatchReader open(FileSplit split, StructType schema, FormatContext context) {
    AttemptId attempt = TaskContext.current().orElseThrow().attempt();
    Configuration conf = context.conf();
    boolean fails = attempt.partition() == 1 && attempt.number() < conf.getInt(FAILING_ATTEMPTS, 0);
    return new BatchReader() {
      private int row;

      @Override
      public ColumnBatch next() {
        if (row == conf.getInt(ROWS_PER_TASK, 2)) {
          return null;
        }
        if (row == 1 && fails) {
          TracingProtocol.log(conf.get(TracingProtocol.TRACE_FILE), "(reading a row throws)");
          throw new IllegalStateException("planned");
        }
        ColumnBatch batch = new ColumnBatch(schema);
        Values.appendRow(batch, List.of(2 * attempt.partition() + row, row++));
        return batch;
      }

      @Override
      public long bytesRead() {
        return 0;
      }

      @Override
      public void close() {}
    };
  }
}
