package dev.writepath.executor;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.writepath.event.Actor;
import dev.writepath.event.Seam;
import dev.writepath.event.Step;
import dev.writepath.executor.task.TaskRunner;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Settings;
import dev.writepath.proto.CommitDecision;
import dev.writepath.proto.ExecutorMessage;
import dev.writepath.proto.Heartbeat;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.LaunchTask;
import dev.writepath.proto.TaskAttempt;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import dev.writepath.proto.TaskSuccess;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs attempts, each on a thread of its own. When all slots are busy, attempts wait in order of
 * arrival; the driver's scheduler relies on that order. Called by the thread that receives the
 * driver's messages.
 */
final class Slots {
  /** The rest is for readers, codecs, commit messages and the collector's own needs. */
  private static final double BUFFERED_SHARE_OF_HEAP = 0.4;

  /** How long attempts have for {@code abortTask} once the driver is gone. */
  private static final long LAST_WAIT_SECONDS = 2;

  private final String executorId;
  private final Function<Settings, Seam> seams;
  private final DriverConnection connection;
  private final Path scratch;
  private final TaskRunnerFactory runners;
  private final int count;
  private final long memoryBudget;
  private final ExecutorService threads;
  private final Map<Integer, Job> jobs = new HashMap<>();
  private final Map<Long, RunningAttempt> running = new ConcurrentHashMap<>();
  private volatile boolean closing;

  Slots(
      String executorId,
      int count,
      Function<Settings, Seam> seams,
      DriverConnection connection,
      Path scratch,
      TaskRunnerFactory runners) {
    this.executorId = executorId;
    this.count = count;
    this.seams = seams;
    this.connection = connection;
    this.scratch = scratch;
    this.runners = runners;
    this.memoryBudget = (long) (Runtime.getRuntime().maxMemory() * BUFFERED_SHARE_OF_HEAP / count);
    String names = "executor-" + executorId + "-slot-%d";
    this.threads =
        Executors.newFixedThreadPool(
            count, new ThreadFactoryBuilder().setDaemon(true).setNameFormat(names).build());
  }

  void openJob(int stage, JobSpec spec) {
    jobs.put(stage, new Job(spec));
  }

  void closeJob(int stage) {
    jobs.remove(stage);
  }

  void launch(LaunchTask launch) {
    AttemptId id = ExecutorMessages.decode(launch.getAttempt());
    Job job = requireNonNull(jobs.get(id.stage()));
    RunningAttempt attempt =
        new RunningAttempt(
            id,
            connection,
            memoryBudget,
            () -> running.size() < count,
            scratch.resolve("attempt-" + id.taskId()));
    running.put(id.taskId(), attempt);
    threads.execute(() -> runAndReport(job, launch.getTask(), attempt));
  }

  void decide(CommitDecision decision) {
    find(decision.getAttempt()).ifPresent(attempt -> attempt.decide(decision.getGranted()));
  }

  void kill(TaskAttempt id) {
    find(id).ifPresent(RunningAttempt::kill);
  }

  void interruptOverdue() {
    running.values().forEach(RunningAttempt::interruptIfOverdue);
  }

  Heartbeat heartbeat() {
    Heartbeat.Builder heartbeat = Heartbeat.newBuilder().setSentNanos(System.nanoTime());
    running.values().forEach(attempt -> heartbeat.addRunning(attempt.progress()));
    return heartbeat.build();
  }

  /** Kills all attempts and waits briefly. Returns whether all of them have ended. */
  boolean shutDown() throws InterruptedException {
    closing = true;
    running.values().forEach(RunningAttempt::kill);
    threads.shutdown();
    if (!threads.awaitTermination(RunningAttempt.KILL_GRACE_NANOS, TimeUnit.NANOSECONDS)) {
      interruptOverdue();
      threads.awaitTermination(LAST_WAIT_SECONDS, TimeUnit.SECONDS);
    }
    return threads.isTerminated();
  }

  private Optional<RunningAttempt> find(TaskAttempt id) {
    return Optional.ofNullable(running.get(id.getTaskId()));
  }

  private void runAndReport(Job job, TaskSpec task, RunningAttempt attempt) {
    ExecutorMessage.Builder result = ExecutorMessage.newBuilder();
    attempt.begin();
    try {
      TaskOutput output = run(job, task, attempt);
      result.setSuccess(TaskSuccess.newBuilder().setProgress(attempt.progress()).setOutput(output));
    } catch (Throwable e) {
      // Report even an Error, or the driver would wait for this attempt forever.
      result.setFailure(ExecutorMessages.encode(attempt.attempt(), e));
    }
    attempt.end();
    running.remove(attempt.attempt().taskId());
    // Do not report failures caused by the shutdown: they would count against their tasks.
    if (result.hasSuccess() || !closing) {
      connection.send(result);
    }
  }

  private TaskOutput run(Job job, TaskSpec task, RunningAttempt attempt) throws IOException {
    IoCallable<TaskOutput> body =
        () -> {
          attempt.checkNotKilled();
          return job.runner().run(task, attempt);
        };
    return job.seam()
        .actAs(
            new Actor(executorId, job.spec.getUuid(), attempt.attempt()),
            () -> attempt.runAsCurrent(() -> Seam.call(Step.RUN_TASK, Map.of(), body)));
  }

  /** A job's runner is made by its first attempt, so that heartbeats go on meanwhile. */
  private final class Job {
    final JobSpec spec;
    private @Nullable Seam seam;
    private @Nullable TaskRunner runner;

    Job(JobSpec spec) {
      this.spec = spec;
    }

    synchronized Seam seam() {
      if (seam == null) {
        seam = seams.apply(Settings.of(spec.getSettingsMap()));
      }
      return seam;
    }

    synchronized TaskRunner runner() throws IOException {
      if (runner == null) {
        runner = runners.prepare(spec);
      }
      return runner;
    }
  }
}
