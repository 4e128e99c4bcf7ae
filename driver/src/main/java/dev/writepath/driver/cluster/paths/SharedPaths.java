package dev.writepath.driver.cluster.paths;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.WriteException;
import dev.writepath.proto.DriverMessage;
import dev.writepath.proto.Probe;
import dev.writepath.proto.ProbeAnswer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Makes sure that remote executors see the local paths of every job that they work for. A new job
 * is checked on all current executors, and a new executor against all running jobs. Safe for any
 * thread.
 */
public final class SharedPaths {
  private final BiConsumer<String, DriverMessage.Builder> sender;
  private final Duration timeout;
  private final Set<String> executors = new HashSet<>();
  private final Set<Claim> claims = new HashSet<>();
  private final Map<Long, PendingProbe> unanswered = new ConcurrentHashMap<>();
  private final AtomicLong probeIds = new AtomicLong();

  public SharedPaths(BiConsumer<String, DriverMessage.Builder> sender, Duration timeout) {
    this.sender = sender;
    this.timeout = timeout;
  }

  /**
   * Checks a job's paths on the present executors, and on later ones until the claim is closed.
   *
   * @param files those that tasks read
   * @param folders those that tasks write in, which need not exist yet
   * @throws WriteException if an executor sees something else there
   */
  public Claim claim(List<Path> files, List<Path> folders)
      throws IOException, InterruptedException {
    Claim claim = new Claim(files, folders);
    List<String> present;
    synchronized (this) {
      claims.add(claim);
      present = List.copyOf(executors);
    }
    try {
      Optional<String> problem = claim.check(present);
      if (problem.isPresent()) {
        throw Condition.PATH_NOT_SHARED.error(
            "This job cannot run, because %s. Mount it at the same path on every machine, or use a store such as HDFS or S3.",
            problem.get());
      }
      return claim;
    } catch (Throwable e) {
      claim.close();
      throw e;
    }
  }

  /**
   * Checks the running jobs' paths. {@code onResult} gets any problem, possibly on another thread.
   */
  public synchronized void checkNewExecutor(String executor, Consumer<Optional<String>> onResult) {
    executors.add(executor);
    List<Claim> open = List.copyOf(claims);
    if (open.isEmpty()) {
      onResult.accept(Optional.empty());
      return;
    }
    Thread thread =
        new Thread(
            () -> onResult.accept(checkLate(executor, open)), "driver-path-check-" + executor);
    thread.setDaemon(true);
    thread.start();
  }

  public void answered(ProbeAnswer answer) {
    PendingProbe pending = unanswered.get(answer.getId());
    if (pending != null) {
      pending.differing().complete(answer.getDiffering());
    }
  }

  /** An executor that is gone gets no tasks, so what it sees no longer matters. */
  public synchronized void forget(String executor) {
    executors.remove(executor);
    drop(probe -> probe.executor().equals(executor));
  }

  public synchronized void forgetAll() {
    List.copyOf(executors).forEach(this::forget);
  }

  private static Optional<String> checkLate(String executor, List<Claim> open) {
    try {
      for (Claim claim : open) {
        claim.setUpDone.await();
        Optional<String> problem = claim.check(List.of(executor));
        if (problem.isPresent()) {
          return problem;
        }
      }
      return Optional.empty();
    } catch (IOException | InterruptedException | RuntimeException e) {
      return Optional.of("the job's local paths could not be checked: " + Failures.describe(e));
    }
  }

  private synchronized PendingProbe ask(Claim claim, String executor, Probe probe) {
    PendingProbe pending =
        new PendingProbe(probeIds.incrementAndGet(), claim, executor, new CompletableFuture<>());
    unanswered.put(pending.id(), pending);
    if (executors.contains(executor) && claims.contains(claim)) {
      sender.accept(
          executor, DriverMessage.newBuilder().setProbe(probe.toBuilder().setId(pending.id())));
    } else {
      pending.differing().complete("");
    }
    return pending;
  }

  private synchronized void withdraw(Claim claim) {
    claims.remove(claim);
    drop(probe -> probe.claim().equals(claim));
  }

  /** Completes these probes as if they had found no difference. */
  private void drop(Predicate<PendingProbe> which) {
    unanswered.values().stream().filter(which).forEach(probe -> probe.differing().complete(""));
  }

  private record PendingProbe(
      long id, Claim claim, String executor, CompletableFuture<String> differing) {}

  /** The local paths of one job. */
  public final class Claim implements AutoCloseable {
    private final List<Path> files;
    private final List<Path> folders;

    /** A job lists and clears its folders during setup, so no marker may be created until then. */
    private final CountDownLatch setUpDone = new CountDownLatch(1);

    private boolean closed;

    private Claim(List<Path> files, List<Path> folders) {
      this.files = files;
      this.folders = folders;
    }

    /** Says that the job's tasks are about to run. */
    public void tasksBegin() {
      setUpDone.countDown();
    }

    /** Returns once no marker of this job is left. */
    @Override
    public void close() {
      withdraw(this);
      synchronized (this) {
        closed = true;
      }
      setUpDone.countDown();
    }

    /** Compares twice, because a file can change between the driver's check and the executor's. */
    private synchronized Optional<String> check(List<String> asked)
        throws IOException, InterruptedException {
      return closed || compare(asked).isEmpty() ? Optional.empty() : compare(asked);
    }

    private Optional<String> compare(List<String> asked) throws IOException, InterruptedException {
      try (PathSample sample = PathSample.take(files, folders)) {
        Probe probe = sample.probe();
        for (PendingProbe pending :
            asked.stream().map(executor -> ask(this, executor, probe)).toList()) {
          try {
            String path = pending.differing().get(timeout.toNanos(), TimeUnit.NANOSECONDS);
            if (!path.isEmpty()) {
              return Optional.of(
                  "executor %s does not share %s with the driver"
                      .formatted(pending.executor(), sample.describe(path)));
            }
          } catch (ExecutionException | TimeoutException e) {
            return Optional.of(
                "executor %s hangs when it looks at the job's local paths"
                    .formatted(pending.executor()));
          }
        }
        return Optional.empty();
      } finally {
        unanswered.values().removeIf(pending -> pending.claim().equals(this));
      }
    }
  }
}
