package dev.writepath.driver.input;

import dev.writepath.format.FileSplit;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Spark's rules for how large a split is, and which splits share a task. */
final class SplitPacker {
  private static final Setting<Long> MAX_PARTITION_BYTES =
      Setting.bytes("spark.sql.files.maxPartitionBytes", "128m");

  /** The cost of opening a file, in bytes. It limits how many small files share a task. */
  private static final Setting<Long> OPEN_COST =
      Setting.bytes("spark.sql.files.openCostInBytes", "4m");

  private static final Setting<Integer> MAX_TASKS =
      Setting.integer("spark.sql.files.maxPartitionNum", Integer.MAX_VALUE, 1);

  private final long openCost;
  private final int maxTasks;
  private final long maxSplitBytes;

  SplitPacker(List<FileSplit> files, Settings settings, int slots) {
    this.openCost = settings.get(OPEN_COST);
    this.maxTasks = settings.get(MAX_TASKS);
    int leastTasks = settings.get(Setting.integer("spark.sql.files.minPartitionNum", slots, 1));
    long evenShare = Math.max(openCost, cost(files) / leastTasks);
    this.maxSplitBytes = Math.max(1, Math.min(settings.get(MAX_PARTITION_BYTES), evenShare));
  }

  long maxSplitBytes() {
    return maxSplitBytes;
  }

  /** Packs splits into tasks, longest first. With no splits there is one task, which is empty. */
  List<List<FileSplit>> pack(List<FileSplit> splits) {
    List<FileSplit> longestFirst = new ArrayList<>(splits);
    longestFirst.sort(Comparator.comparingLong(FileSplit::length).reversed());
    List<List<FileSplit>> tasks = nextFit(longestFirst, maxSplitBytes);
    return tasks.size() <= maxTasks
        ? tasks
        : nextFit(longestFirst, (cost(splits) + maxTasks - 1) / maxTasks);
  }

  private List<List<FileSplit>> nextFit(List<FileSplit> splits, long capacity) {
    List<List<FileSplit>> tasks = new ArrayList<>();
    List<FileSplit> task = new ArrayList<>();
    long used = 0;
    for (FileSplit split : splits) {
      if (!task.isEmpty() && used + split.length() > capacity) {
        tasks.add(task);
        task = new ArrayList<>();
        used = 0;
      }
      task.add(split);
      used += split.length() + openCost;
    }
    tasks.add(task);
    return tasks;
  }

  private long cost(List<FileSplit> splits) {
    return splits.stream().mapToLong(split -> split.length() + openCost).sum();
  }
}
