package dev.writepath.executor.writer;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.BatchReader;
import dev.writepath.format.OutputWriter;
import dev.writepath.job.CommitDeniedException;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.WriteException;
import java.io.IOException;

/**
 * Writes the rows of one attempt, after {@code setupTask}, and then commits or aborts it.
 *
 * <p>A subclass decides which file each row goes to. Whatever goes wrong in writing or committing
 * comes out as {@code TASK_WRITE_FAILED}, unless it is a kill, a denied commit, a fault of the
 * machine or an error that already has a name.
 */
public abstract class FileFormatDataWriter {

  final WriteJobDescription description;
  final TaskFiles files;
  private final WriteAttempt attempt;

  FileFormatDataWriter(WriteJobDescription description, WriteAttempt attempt) {
    this.description = description;
    this.attempt = attempt;
    this.files = new TaskFiles(description.writerFactory(), attempt);
  }

  /** Writes every row of {@code batch}, and keeps no reference to it. */
  public final void write(ColumnBatch batch) throws IOException {
    try {
      writeBatch(batch);
    } catch (IOException | RuntimeException e) {
      explain(e);
      throw e;
    }
  }

  /** Writes all that {@code rows} gives. A failure to read them passes as it is. */
  public void writeAll(BatchReader rows) throws IOException {
    for (ColumnBatch batch = rows.next(); batch != null; batch = rows.next()) {
      write(batch);
    }
  }

  /** Keeps every file within a limit. Not for a writer that has several files open. */
  public final void limitSize(FileSizeLimit limit) {
    files.limitSize(limit);
  }

  /** Has the next rows start another file, even if they are of the same partition and bucket. */
  public void endFile() {}

  /** Completes the open files and calls {@code commitTask}. If this throws, call {@link #abort}. */
  public final WriteTaskResult commit() throws IOException {
    try {
      for (OutputWriter file : files.stillOpen()) {
        files.finish(file);
      }
      attempt.context().checkNotKilled();
      return files.result(attempt.protocol().commitTask(attempt.hadoopContext()));
    } catch (IOException | RuntimeException e) {
      explain(e);
      throw e;
    }
  }

  /**
   * Releases the open files and calls {@code abortTask}. Never throws: what fails on the way is
   * added to {@code cause} as suppressed.
   */
  public final void abort(Throwable cause) {
    for (OutputWriter file : files.stillOpen()) {
      Failures.cleanUp(cause, file::abandon);
    }
    Failures.cleanUp(cause, () -> attempt.protocol().abortTask(attempt.hadoopContext()));
  }

  abstract void writeBatch(ColumnBatch batch) throws IOException;

  /**
   * Throws {@code TASK_WRITE_FAILED} in place of a failure, or returns if it should pass as it is.
   */
  final void explain(Exception failure) {
    if (failure instanceof WriteException
        || failure instanceof CommitDeniedException
        || Failures.isKill(attempt.context())) {
      return;
    }
    throw Failures.explain(
        "Task failed while writing rows to " + description.output(),
        failure,
        Condition.TASK_WRITE_FAILED);
  }
}
