package dev.writepath.driver.cluster.dispatch;

import dev.writepath.job.WriteException;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@link Cluster#run}: the event loop puts results in, and the caller takes them out.
 */
final class RunningJob {
  final int stage;
  final JobSpec spec;
  final List<TaskSpec> tasks;
  final JobProgress progress;

  /** An empty element follows the last result. */
  private final BlockingQueue<Optional<Result>> results = new LinkedBlockingQueue<>();

  private final CompletableFuture<Optional<WriteException>> ended = new CompletableFuture<>();

  RunningJob(int stage, JobSpec spec, List<TaskSpec> tasks) {
    this.stage = stage;
    this.spec = spec;
    this.tasks = List.copyOf(tasks);
    this.progress = new JobProgress(tasks.size());
  }

  void accept(int partition, TaskOutput output) {
    progress.taskFinished();
    results.add(Optional.of(new Result(partition, output)));
  }

  void end(@Nullable WriteException failure) {
    ended.complete(Optional.ofNullable(failure));
    results.add(Optional.empty());
  }

  /** Hands over results as they come, until the job has ended. */
  void deliverTo(ResultHandler handler) throws IOException, InterruptedException {
    for (Optional<Result> next = results.take(); next.isPresent(); next = results.take()) {
      handler.accept(next.get().partition(), next.get().output());
    }
  }

  /** Waits, through interrupts, until no attempt runs. Returns why the job failed, if it did. */
  Optional<WriteException> awaitEnd() {
    return ended.join();
  }

  private record Result(int partition, TaskOutput output) {}
}
