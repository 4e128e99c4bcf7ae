package dev.writepath.executor.writer;

import dev.writepath.data.ColumnBatch;

/** The writer of a task without rows. It opens no file, but commits or aborts like any other. */
public final class EmptyDirectoryDataWriter extends FileFormatDataWriter {
  public EmptyDirectoryDataWriter(WriteJobDescription description, WriteAttempt attempt) {
    super(description, attempt);
  }

  @Override
  void writeBatch(ColumnBatch batch) {
    throw new IllegalStateException("The writer of an empty task was given rows");
  }
}
