package dev.writepath.lab.bench;

import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.WriteResult.Timings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Turns the events of one session, whose writes run one at a time, into a {@link BenchRun}. */
final class Recorder implements Consumer<Event> {
  static final String COMMIT = "commit";

  private static final String SETUP = "setup";
  private static final String TASKS = "tasks";
  private static final String TASK_COMMIT = "taskCommit";
  private static final Sample NO_SAMPLE = new Sample(0, 0, 0, Map.of());

  private final String protocol;
  private final int executors;
  private final long opened = System.nanoTime();
  private final Map<String, Long> peaks = new HashMap<>();
  private final List<Sample> samples = new ArrayList<>();
  private final List<Double> taskSeconds = new ArrayList<>();
  private int registered;
  private long ready = opened;
  private Write write = new Write();

  /** What is known of the write under way. */
  private static final class Write {
    final long began = System.nanoTime();
    final Map<String, Map<String, Long>> calls = new LinkedHashMap<>();
    final List<Double> taskSeconds = new ArrayList<>();
    boolean tasksBegan;
  }

  /** Starts the clock, so the session should be opened next. */
  Recorder(String protocol, int executors) {
    this.protocol = protocol;
    this.executors = executors;
  }

  @Override
  public synchronized void accept(Event event) {
    Call call = event.call();
    if (event.step().layer() == Step.Layer.STORE) {
      write
          .calls
          .computeIfAbsent(phaseOf(call), phase -> new TreeMap<>())
          .merge(event.step().label(), 1L, Long::sum);
    } else if (event.step() == Step.RUN_TASK && event.phase() == Event.Phase.RETURNED) {
      write.taskSeconds.add(seconds(event.nanos()));
    } else if (event.step() == Step.JOB_PLANNED) {
      write.tasksBegan = true;
    } else if (event.step() == Step.EXECUTOR_REGISTERED && ++registered <= executors) {
      ready = System.nanoTime();
    } else if (event.step() == Step.PEAK_MEMORY) {
      peaks.merge(
          call.actor().process(), Long.parseLong(call.argument(PeakMemory.BYTES)), Math::max);
    }
  }

  synchronized void beginWrite() {
    write = new Write();
  }

  /** Makes a sample of the write that has just ended. */
  synchronized void keep(Timings timings) {
    long waitForExecutors = Math.max(0, ready - write.began);
    samples.add(
        new Sample(
            seconds(Math.max(0, timings.startup().toNanos() - waitForExecutors)),
            seconds(timings.tasks().toNanos()),
            seconds(timings.commit().toNanos()),
            write.calls));
    taskSeconds.addAll(write.taskSeconds);
    beginWrite();
  }

  synchronized BenchRun summarize(OutputDigest found, BenchRun.@Nullable Problem problem) {
    List<Sample> byLength =
        samples.isEmpty()
            ? List.of(NO_SAMPLE)
            : samples.stream().sorted(Comparator.comparingDouble(Sample::job)).toList();
    Sample typical = byLength.get((byLength.size() - 1) / 2);
    Map<String, Long> calls = new TreeMap<>();
    typical
        .storeCallsByPhase()
        .values()
        .forEach(phase -> phase.forEach((kind, count) -> calls.merge(kind, count, Long::sum)));
    BenchRun.Spread job = spread(byLength, Sample::job);
    double startup = round(seconds(ready - opened) + spread(byLength, Sample::setup).median());
    double tasks = spread(byLength, Sample::tasks).median();
    double commit = spread(byLength, Sample::commit).median();
    double writesPerSecond = samples.isEmpty() ? 0 : 1 / job.median();
    return new BenchRun(
        protocol,
        executors,
        found.rows(),
        found.files(),
        found.bytes(),
        problem == null,
        problem,
        new BenchRun.Seconds(startup, tasks, commit, round(startup + tasks + commit)),
        job,
        round(found.rows() * writesPerSecond),
        round(found.bytes() / 1e6 * writesPerSecond),
        percentiles(taskSeconds),
        new BenchRun.Memory(
            PeakMemory.ofThisProcess(), peaks.values().stream().mapToLong(Long::longValue).sum()),
        calls,
        typical.storeCallsByPhase(),
        List.copyOf(samples),
        List.of());
  }

  private String phaseOf(Call call) {
    if (!call.actor().isDriver()) {
      return call.within() == Step.COMMIT_TASK ? TASK_COMMIT : TASKS;
    }
    if (call.within() == Step.ON_TASK_COMMIT) {
      return TASK_COMMIT;
    }
    return write.tasksBegan ? COMMIT : SETUP;
  }

  private static BenchRun.Spread spread(List<Sample> samples, ToDoubleFunction<Sample> part) {
    double[] sorted = samples.stream().mapToDouble(part).sorted().toArray();
    int last = sorted.length - 1;
    double median = (sorted[last / 2] + sorted[(last + 1) / 2]) / 2;
    return new BenchRun.Spread(round(sorted[0]), round(median), round(sorted[last]));
  }

  private static BenchRun.Percentiles percentiles(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return new BenchRun.Percentiles(
        rank(sorted, 50), rank(sorted, 95), rank(sorted, 99), rank(sorted, 100));
  }

  private static double rank(List<Double> sorted, int percent) {
    return sorted.isEmpty() ? 0 : sorted.get((int) ((sorted.size() * (long) percent - 1) / 100));
  }

  private static double seconds(long nanos) {
    return round(nanos / 1e9);
  }

  private static double round(double value) {
    return Math.rint(value * 1e6) / 1e6;
  }
}
