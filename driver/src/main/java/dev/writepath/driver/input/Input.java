package dev.writepath.driver.input;

import dev.writepath.data.StructType;
import dev.writepath.format.FileSplit;
import dev.writepath.layout.FileScan;
import dev.writepath.proto.InputSpec;
import dev.writepath.proto.Split;
import dev.writepath.proto.TaskSpec;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * A job's input, ready to hand out.
 *
 * @param splits those of each task; there is at least one task
 * @param sources what the user named and every file found there, which an overwrite must spare
 */
public record Input(FileScan scan, List<List<FileSplit>> splits, List<Path> sources) {
  public StructType schema() {
    return scan.schema();
  }

  public long bytes() {
    return splits.stream().flatMap(List::stream).mapToLong(FileSplit::length).sum();
  }

  public InputSpec spec() {
    return InputSpec.newBuilder()
        .setFormat(scan.format())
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
