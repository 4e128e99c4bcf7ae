package dev.writepath.driver.shuffle;

import com.google.protobuf.ByteString;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.proto.MapStatus;
import dev.writepath.proto.PlannedFile;
import dev.writepath.proto.TaskSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Cuts each partition and bucket into files of one size, and packs those into tasks. */
public final class ShufflePlanner {
  private static final Setting<Long> LEAST_TASK_BYTES =
      Setting.bytes("spark.sql.adaptive.coalescePartitions.minPartitionSize", "1m");

  /** A file that needs more gets a task to itself. */
  private static final long MOST_TASK_BYTES = 128 << 20;

  /** Keeps a task's description small where partitions are tiny. */
  private static final int MOST_TASK_PARTS = 50_000;

  /** Short tasks at the end of a stage keep every slot busy until it is over. */
  private static final int TASKS_PER_SLOT = 4;

  /** A partition just over the target stays one file, and does not become two halves. */
  private static final double SLACK = 0.05;

  /**
   * The second stage.
   *
   * @param tasks the largest first; there is at least one
   * @param sizeRatio the bytes of output that a unit of weight is expected to make
   * @param bytes the size of the scratch files
   */
  public record Stage(List<TaskSpec> tasks, double sizeRatio, long bytes) {}

  private record Block(String file, long offset, int length, int rows, int weight) {}

  /** The rows of a file, or the files of a task, with their weight. */
  private record Weighted<T>(T value, double weight) {}

  private final long targetFileSize;
  private final long leastTaskBytes;
  private final MapStatus[] statuses;

  public ShufflePlanner(int mapTasks, long targetFileSize, Settings settings) {
    this.targetFileSize = targetFileSize;
    this.leastTaskBytes = settings.get(LEAST_TASK_BYTES);
    this.statuses = new MapStatus[mapTasks];
  }

  public void accept(int task, MapStatus status) {
    statuses[task] = status;
  }

  /** Once every task has reported. The plan does not depend on the order in which they did. */
  public Stage plan(int slots) {
    Map<ByteString, List<Block>> byKey = new LinkedHashMap<>();
    long scratchBytes = 0;
    for (MapStatus status : statuses) {
      long offset = 0;
      for (MapStatus.Block block : status.getBlocksList()) {
        byKey
            .computeIfAbsent(block.getKey(), key -> new ArrayList<>())
            .add(
                new Block(
                    status.getFile(),
                    offset,
                    block.getLength(),
                    block.getRows(),
                    block.getWeight()));
        offset += block.getLength();
      }
      scratchBytes += offset;
    }
    double ratio = sizeRatio();
    List<Weighted<PlannedFile>> files = new ArrayList<>();
    byKey.values().forEach(blocks -> cut(blocks, ratio, files));
    return new Stage(pack(files, slots), ratio, scratchBytes);
  }

  private double sizeRatio() {
    long rowWeight = Stream.of(statuses).mapToLong(MapStatus::getSampleWeight).sum();
    long fileBytes = Stream.of(statuses).mapToLong(MapStatus::getSampleFileBytes).sum();
    return rowWeight == 0 || fileBytes == 0 ? 1 : (double) fileBytes / rowWeight;
  }

  /** Adds the files of one partition and bucket, which are as few as the target allows. */
  private void cut(List<Block> blocks, double ratio, List<Weighted<PlannedFile>> files) {
    double total = blocks.stream().mapToLong(Block::weight).sum();
    double count = Math.max(1, Math.ceil(total * ratio / targetFileSize - SLACK));
    PlannedFile.Builder file = PlannedFile.newBuilder();
    double planned = 0;
    double fileStart = 0;
    long number = 1;
    for (Block block : blocks) {
      double rowWeight = (double) block.weight() / block.rows();
      for (int row = 0; row < block.rows(); ) {
        if (number < count
            && file.getPartsCount() > 0
            && planned + rowWeight / 2 > total * number / count) {
          files.add(new Weighted<>(file.build(), planned - fileStart));
          file.clear();
          fileStart = planned;
          number++;
        }
        double fitting =
            number < count
                ? Math.rint((total * number / count - planned) / rowWeight)
                : block.rows();
        int rows = (int) Math.max(1, Math.min(block.rows() - row, fitting));
        file.addPartsBuilder()
            .setFile(block.file())
            .setOffset(block.offset())
            .setLength(block.length())
            .setRows(block.rows())
            .setFirstRow(row)
            .setEndRow(row + rows);
        planned += rows * rowWeight;
        row += rows;
      }
    }
    files.add(new Weighted<>(file.build(), planned - fileStart));
  }

  /** Keeps the files in order, since a task must be done with one partition before the next. */
  private List<TaskSpec> pack(List<Weighted<PlannedFile>> files, int slots) {
    double share = files.stream().mapToDouble(Weighted::weight).sum() / slots / TASKS_PER_SLOT;
    double capacity = Math.max((double) leastTaskBytes, Math.min(share, MOST_TASK_BYTES));
    List<Weighted<TaskSpec>> tasks = new ArrayList<>();
    TaskSpec.Builder task = TaskSpec.newBuilder();
    double weight = 0;
    int parts = 0;
    for (Weighted<PlannedFile> file : files) {
      if (parts > 0 && (weight + file.weight() > capacity || parts >= MOST_TASK_PARTS)) {
        tasks.add(new Weighted<>(task.build(), weight));
        task.clear();
        weight = 0;
        parts = 0;
      }
      task.addFiles(file.value());
      weight += file.weight();
      parts += file.value().getPartsCount();
    }
    tasks.add(new Weighted<>(task.build(), weight));
    tasks.sort(Comparator.comparingDouble((Weighted<TaskSpec> one) -> one.weight()).reversed());
    return tasks.stream().map(Weighted::value).toList();
  }
}
