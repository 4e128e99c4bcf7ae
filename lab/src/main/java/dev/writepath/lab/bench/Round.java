package dev.writepath.lab.bench;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.writepath.driver.WriteSession;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Jobs that began together, and how each ended.
 *
 * @param length until the last of them had ended
 */
record Round(List<Job> jobs, Duration length) {

  /** Has a result if it committed, and else an error. */
  record Job(int number, @Nullable WriteResult result, @Nullable WriteException error) {
    boolean mayHaveCommitted() {
      return error instanceof JobFailedException failed
          && failed.result().status() == WriteResult.Status.UNKNOWN;
    }
  }

  /** Runs the requests, which are keyed by their jobs' numbers, all at once. */
  static Round race(WriteSession session, Map<Integer, WriteRequest> requests) throws IOException {
    List<Callable<Job>> calls = new ArrayList<>();
    requests.forEach((number, request) -> calls.add(() -> run(session, number, request)));
    ExecutorService writers = Executors.newFixedThreadPool(calls.size());
    try {
      long began = System.nanoTime();
      List<Job> jobs = writers.invokeAll(calls).stream().map(Futures::getUnchecked).toList();
      return new Round(jobs, Duration.ofNanos(System.nanoTime() - began));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      // A job that is still aborting would leave files behind in a folder that has been removed.
      writers.shutdownNow();
      Uninterruptibles.awaitTerminationUninterruptibly(writers);
    }
  }

  private static Job run(WriteSession session, int number, WriteRequest request) {
    try {
      return new Job(number, session.write(request), null);
    } catch (WriteException e) {
      return new Job(number, null, e);
    }
  }

  List<WriteResult> committed() {
    return jobs.stream()
        .filter(job -> job.result() != null)
        .map(job -> Objects.requireNonNull(job.result()))
        .toList();
  }

  List<WriteException> errors() {
    return jobs.stream()
        .filter(job -> job.error() != null)
        .map(job -> Objects.requireNonNull(job.error()))
        .toList();
  }
}
