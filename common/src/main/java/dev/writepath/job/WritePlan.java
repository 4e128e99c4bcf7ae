package dev.writepath.job;

import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * What a write would do, had it been run.
 *
 * @param schema the columns to be written, in Spark's DDL
 * @param tasks what each task would read
 * @param skips whether the save mode says to leave the output alone
 */
public record WritePlan(
    String schema,
    List<Task> tasks,
    boolean skips,
    List<Replaced> replaced,
    Partitioning partitioning) {
  /** This plan, for a write that lays out its rows in that way. */
  public WritePlan with(Partitioning layout) {
    return new WritePlan(schema, tasks, skips, replaced, layout);
  }

  /**
   * How rows are spread over files.
   *
   * @param columns as folders name them, outermost first; they may be the destination's own
   * @param targetFileSize present if rows are gathered from all tasks; else each writes its own
   *     files
   */
  public record Partitioning(
      List<String> columns, OptionalInt buckets, OptionalLong targetFileSize) {
    public static final Partitioning NONE =
        new Partitioning(List.of(), OptionalInt.empty(), OptionalLong.empty());
  }

  /** One task's input: how many bytes, from which files. */
  public record Task(long bytes, List<String> files) {}

  /**
   * A folder or a table whose files would go.
   *
   * @param onlyPartitionsWritten true for a dynamic overwrite, which replaces at most these files
   */
  public record Replaced(String location, long files, long bytes, boolean onlyPartitionsWritten) {}
}
