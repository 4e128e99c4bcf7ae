package dev.writepath.driver.compact;

import dev.writepath.job.Condition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * Which files of one partition and bucket are worth gathering.
 *
 * @param target the size that files should have, in bytes
 */
public record SmallFiles(long target) {
  public static final long DEFAULT_TARGET = 128L << 20;

  /** A file this close to the target gains too little to be worth its rewriting. */
  private static final double LARGE_ENOUGH = 0.75;

  public SmallFiles {
    Condition.INVALID_ARGUMENT.throwIf(
        target < 1 << 10,
        "A target file size of %d bytes is too small. Give a size with its unit, such as 128m.",
        target);
  }

  /**
   * The small ones if they would make fewer files, and else none, as in what a compaction leaves.
   */
  public <T> List<T> among(List<T> files, ToLongFunction<T> size) {
    List<T> small =
        files.stream().filter(file -> size.applyAsLong(file) < LARGE_ENOUGH * target).toList();
    double needed = Math.max(1, Math.ceil((double) small.stream().mapToLong(size).sum() / target));
    return needed < small.size() ? small : List.of();
  }

  /** For files that are joined whole: sets of two or more, each within the target. */
  <T> List<List<T>> packed(List<T> files, ToLongFunction<T> size) {
    List<List<T>> bins = new ArrayList<>();
    NavigableMap<Long, Deque<List<T>>> byRoom = new TreeMap<>();
    for (T file :
        among(files, size).stream().sorted(Comparator.comparingLong(size).reversed()).toList()) {
      long bytes = size.applyAsLong(file);
      Map.Entry<Long, Deque<List<T>>> tightest = byRoom.ceilingEntry(bytes);
      List<T> bin = tightest == null ? new ArrayList<>() : tightest.getValue().pop();
      if (tightest == null) {
        bins.add(bin);
      } else if (tightest.getValue().isEmpty()) {
        byRoom.remove(tightest.getKey());
      }
      bin.add(file);
      byRoom
          .computeIfAbsent(
              (tightest == null ? target : tightest.getKey()) - bytes, room -> new ArrayDeque<>())
          .push(bin);
    }
    return bins.stream().filter(bin -> bin.size() > 1).toList();
  }
}
