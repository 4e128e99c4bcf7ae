package dev.writepath.cli.cluster;

import dev.writepath.cli.console.Json;
import dev.writepath.event.Call;
import dev.writepath.job.AttemptId;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One executor, and the attempt in each of its slots. {@link ClusterState} guards it. */
final class ExecutorSlots {
  /**
   * An attempt that runs.
   *
   * @param job the UUID that its events bear
   */
  private record Running(
      AttemptId id, String job, int slot, boolean isSpeculative, long startNanos) {}

  final String id;
  private final long pid;
  private final int slots;
  private final Map<AttemptId, Running> running = new HashMap<>();

  ExecutorSlots(Call registration) {
    id = registration.argument("executor");
    pid = Long.parseLong(registration.argument("pid"));
    slots = Integer.parseInt(registration.argument("slots"));
  }

  /** Puts the attempt in the lowest free slot. */
  void launch(AttemptId attempt, Call launch) {
    int slot =
        IntStream.iterate(0, next -> next + 1)
            .filter(one -> running.values().stream().noneMatch(other -> other.slot() == one))
            .findFirst()
            .orElseThrow();
    boolean isSpeculative = Boolean.parseBoolean(launch.argument("speculative"));
    running.put(
        attempt,
        new Running(attempt, launch.actor().job(), slot, isSpeculative, System.nanoTime()));
  }

  void end(AttemptId attempt) {
    running.remove(attempt);
  }

  Map<String, Object> fields() {
    return Json.object("id", id, "pid", pid, "slots", slots, "busySlots", running.size());
  }

  /** Its cells in the table of {@code cluster status}. */
  List<String> row() {
    return List.of(
        id, Long.toString(pid), Integer.toString(slots), Integer.toString(running.size()));
  }

  /**
   * Adds the attempts to {@link #fields}.
   *
   * @param jobs the id of a job for each UUID. A benchmark's jobs have none, and get 0.
   */
  Map<String, Object> pageFields(Map<String, Long> jobs) {
    Map<String, Object> fields = fields();
    fields.put("attempts", attempts(jobs));
    return fields;
  }

  private List<Map<String, Object>> attempts(Map<String, Long> jobs) {
    long now = System.nanoTime();
    return running.values().stream()
        .map(
            attempt ->
                Json.object(
                    "slot", attempt.slot(),
                    "job", jobs.getOrDefault(attempt.job(), 0L),
                    "attempt", attempt.id().toString(),
                    "speculative", attempt.isSpeculative(),
                    "seconds", Duration.ofNanos(now - attempt.startNanos())))
        .toList();
  }
}
