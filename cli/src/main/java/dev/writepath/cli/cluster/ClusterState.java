package dev.writepath.cli.cluster;

import dev.writepath.cli.console.Host;
import dev.writepath.cli.console.Json;
import dev.writepath.driver.WriteSession;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.text.Amounts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What a standing cluster is doing: its executors, and its latest jobs. Thread-safe. */
final class ClusterState implements Consumer<Event> {
  private static final int FINISHED_JOBS_KEPT = 100;

  private static final class Job {
    final String output;
    volatile String status = "running";

    Job(String output) {
      this.output = output;
    }
  }

  private final String name;
  private final Map<String, Long> pids = new LinkedHashMap<>();
  private final List<Job> jobs = new ArrayList<>();

  ClusterState(String name) {
    this.name = name;
  }

  /** Hears of the executors. */
  @Override
  public synchronized void accept(Event event) {
    if (event.step() == Step.EXECUTOR_REGISTERED) {
      pids.put(event.call().argument("executor"), Long.valueOf(event.call().argument("pid")));
    } else if (event.step() == Step.EXECUTOR_LOST) {
      pids.remove(event.call().argument("executor"));
    }
  }

  /** As {@link Host#monitor}, for a client in {@code workingFolder}. */
  synchronized Host.Monitored monitor(
      String commandLine,
      Path workingFolder,
      Settings settings,
      List<WriteRequest> writes,
      boolean isStream,
      WriteSession.Builder session) {
    Job job =
        new Job(
            writes.stream().map(WriteRequest::output).distinct().collect(Collectors.joining(", ")));
    jobs.add(job);
    List<Job> finished = jobs.stream().filter(one -> !one.status.equals("running")).toList();
    jobs.removeAll(finished.subList(0, Math.max(0, finished.size() - FINISHED_JOBS_KEPT)));
    return (result, error) -> job.status = result.status().name().toLowerCase(Locale.ROOT);
  }

  /** What {@code cluster status --json} prints. */
  synchronized Map<String, Object> fields() {
    return Json.object(
        "name", name,
        "pid", ProcessHandle.current().pid(),
        "executors",
            pids.entrySet().stream()
                .map(one -> Json.object("id", one.getKey(), "pid", one.getValue()))
                .toList(),
        "jobs",
            jobs.stream()
                .map(job -> Json.object("output", job.output, "status", job.status))
                .toList());
  }

  synchronized String text() {
    return "The cluster %s has %s.".formatted(name, Amounts.count(pids.size(), "executor"));
  }
}
