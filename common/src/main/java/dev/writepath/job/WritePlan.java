package dev.writepath.job;

import java.util.List;

/**
 * What a write would do, had it been run.
 *
 * @param schema the columns to be written, in Spark's DDL
 * @param tasks what each task would read
 * @param skips whether the save mode says to leave the output alone
 */
public record WritePlan(String schema, List<Task> tasks, boolean skips, List<Replaced> replaced) {

  /** One task's input: how many bytes, from which files. */
  public record Task(long bytes, List<String> files) {}

  /**
   * A folder or a table whose files would go.
   *
   * @param onlyPartitionsWritten true for a dynamic overwrite, which replaces at most these files
   */
  public record Replaced(String location, long files, long bytes, boolean onlyPartitionsWritten) {}
}
