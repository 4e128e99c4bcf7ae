package dev.writepath.driver.input;

import dev.writepath.data.StructType;
import dev.writepath.format.FileSplit;
import dev.writepath.job.Locations;
import dev.writepath.job.WritePlan;
import dev.writepath.layout.FileScan;
import dev.writepath.proto.InputSpec;
import dev.writepath.proto.ProjectedColumn;
import dev.writepath.proto.Split;
import dev.writepath.proto.TaskSpec;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/**
 * A job's input, ready to hand out.
 *
 * @param splits those of each task; there is at least one task
 * @param sources what the user named and every file found there, which an overwrite must spare
 * @param badRows the folder for rows that cannot be read, if they are not to fail the job
 */
public record Input(
    FileScan scan,
    Typing typing,
    List<List<FileSplit>> splits,
    List<Path> sources,
    Optional<BadRowsFolder> badRows) {
  public StructType schema() {
    return scan.schema();
  }

  public long bytes() {
    return splits.stream().flatMap(List::stream).mapToLong(FileSplit::length).sum();
  }

  /**
   * This input with other splits. Tasks without splits are dropped, but at least one task remains.
   */
  public Input mapSplits(Function<FileSplit, Optional<FileSplit>> change) {
    List<List<FileSplit>> tasks =
        splits.stream()
            .map(task -> task.stream().map(change).flatMap(Optional::stream).toList())
            .filter(task -> !task.isEmpty())
            .toList();
    return new Input(scan, typing, tasks.isEmpty() ? List.of(List.of()) : tasks, sources, badRows);
  }

  /** This input as one batch of a stream. */
  public Input asBatch(UUID stream, long batchId) {
    return new Input(
        scan, typing, splits, sources, badRows.map(folder -> folder.forBatch(stream, batchId)));
  }

  public InputSpec spec() {
    InputSpec.Builder spec = InputSpec.newBuilder();
    typing.sampled().ifPresent(sampled -> spec.setSurvey(sampled.spec()));
    scan.projection()
        .ifPresent(
            kept -> {
              for (int i = 0; i < kept.columns().size(); i++) {
                spec.addProjection(
                    ProjectedColumn.newBuilder()
                        .setIndex(kept.columns().get(i))
                        .setName(kept.names().get(i)));
              }
            });
    return spec.setFormat(scan.format())
        .setSchema(scan.fileSchema().ddl())
        .setPartitionSchema(scan.partitionSchema().ddl())
        .build();
  }

  public List<TaskSpec> tasks() {
    return splits.stream()
        .map(
            task ->
                TaskSpec.newBuilder()
                    .addAllSplits(task.stream().map(Input::encode).toList())
                    .build())
        .toList();
  }

  /** This input's part of a dry run's result, for a write of the columns {@code written}. */
  public WritePlan plan(StructType written, boolean skips, List<WritePlan.Replaced> replaced) {
    return new WritePlan(
        written.ddl(),
        splits.stream().map(Input::describe).toList(),
        skips,
        replaced,
        WritePlan.Partitioning.NONE);
  }

  private static WritePlan.Task describe(List<FileSplit> task) {
    return new WritePlan.Task(
        task.stream().mapToLong(FileSplit::length).sum(),
        task.stream().map(split -> Locations.show(split.path())).distinct().toList());
  }

  private static Split encode(FileSplit split) {
    return Split.newBuilder()
        .setPath(split.path().toString())
        .setFileLength(split.fileLength())
        .setStart(split.start())
        .setLength(split.length())
        .putAllOptions(split.options().asMap())
        .build();
  }
}
