package dev.writepath.lab.verdict;

import dev.writepath.driver.WriteSession;
import dev.writepath.job.CompactRequest;
import dev.writepath.job.WriteRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What one job writes.
 *
 * @param tasks the rows of each task
 */
public record TrialWrite(Mode mode, List<List<Row>> tasks) {
  /** What every output holds at the start: two partitions that jobs write to, and one more. */
  static final List<Row> OLD_ROWS = List.of(new Row(-1, 0), new Row(-2, 1), new Row(-10, 9));

  private static final int ROWS = 8;

  /** What becomes of the rows already there. */
  public enum Mode {
    APPEND,
    OVERWRITE,
    /** Replaces only the partitions that the job writes to. */
    DYNAMIC_OVERWRITE,
    /** An append with a target file size, which gathers its rows in a first stage. */
    TWO_STAGE_APPEND,
    /** Has no rows of its own, and rewrites those that are there. */
    COMPACTION
  }

  public TrialWrite {
    tasks = tasks.stream().map(List::copyOf).toList();
  }

  /** Rows 0 to 7 in two tasks, each of which writes two rows to p=0 and then two to p=1. */
  public static TrialWrite standard(Mode mode) {
    return of(mode, 0, mode == Mode.COMPACTION ? 0 : 2);
  }

  /** Eight rows from {@code firstId} on, shared out in order: even ids in p=0, odd ones in p=1. */
  public static TrialWrite of(Mode mode, long firstId, int taskCount) {
    List<List<Row>> tasks = new ArrayList<>();
    for (int task = 0; task < taskCount; task++) {
      tasks.add(
          LongStream.range(task * ROWS / taskCount, (task + 1) * ROWS / taskCount)
              .map(offset -> firstId + offset)
              .mapToObj(id -> new Row(id, Math.floorMod(id, 2)))
              .toList());
    }
    return new TrialWrite(mode, tasks);
  }

  /** Runs what a {@link Target} made of a workload. A request without inputs is a compaction. */
  public static void run(WriteSession session, WriteRequest request) {
    if (!request.inputs().isEmpty()) {
      session.write(request);
      return;
    }
    CompactRequest compaction = CompactRequest.of(request.output());
    for (Map.Entry<String, String> setting : request.settings().asMap().entrySet()) {
      compaction = compaction.conf(setting.getKey(), setting.getValue());
    }
    session.compact(request.protocol().map(compaction::protocol).orElse(compaction));
  }

  public List<Row> rows() {
    return tasks.stream().flatMap(List::stream).toList();
  }

  /** The rows of an output that held {@code before}, once this write has finished. */
  List<Row> applyTo(List<Row> before) {
    return Stream.concat(before.stream().filter(this::keeps), rows().stream()).toList();
  }

  private boolean keeps(Row old) {
    return switch (mode) {
      case APPEND, TWO_STAGE_APPEND, COMPACTION -> true;
      case OVERWRITE -> false;
      case DYNAMIC_OVERWRITE ->
          rows().stream().noneMatch(row -> row.partition() == old.partition());
    };
  }
}
