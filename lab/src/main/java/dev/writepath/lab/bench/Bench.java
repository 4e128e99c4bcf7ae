package dev.writepath.lab.bench;

import dev.writepath.driver.WriteSession;
import dev.writepath.environment.Environment;
import dev.writepath.event.Seam;
import dev.writepath.job.Failures;
import dev.writepath.job.Locations;
import dev.writepath.job.Secrets;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Workspace;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one benchmark. Each protocol and number of executors gets a session of its own, in which the
 * workload is written several times.
 *
 * <pre>{@code
 * Workload workload = new Workload(1_000_000, 8, 0, "parquet", 1, 20);
 * BenchPlan plan = new BenchPlan(workload, List.of("v1", "journal"), List.of(2), 1, 3, "scratch");
 * BenchReport report = new Bench(plan, Settings.NONE, WriteSession::builder, line -> {}).run();
 * }</pre>
 */
public final class Bench {
  /** The condition of a run whose output did not read back as it was written. */
  public static final String WRONG_OUTPUT = "WRONG_OUTPUT";

  private static final Logger LOG = LoggerFactory.getLogger(Bench.class);

  private final BenchPlan plan;
  private final Settings settings;
  private final Supplier<WriteSession.Builder> sessions;
  private final Consumer<String> progress;
  private final List<BenchRun> runs = new ArrayList<>();
  private volatile boolean cancelled;

  /** The thread in {@link #run}. Null while it cleans up, which must not be interrupted. */
  private @Nullable Thread interruptible;

  /**
   * Starts nothing yet.
   *
   * @param settings for the store, the jars and the writes; every session gets them
   * @param sessions gives a new builder each time, which says where and how executors start
   * @param progress hears what is about to be done, a phrase at a time
   */
  public Bench(
      BenchPlan plan,
      Settings settings,
      Supplier<WriteSession.Builder> sessions,
      Consumer<String> progress) {
    this.plan = plan;
    this.settings = settings;
    this.sessions = sessions;
    this.progress = progress;
  }

  /**
   * Measures everything. A protocol that fails gives a run that says so, and the rest go on. After
   * {@link #cancel} the report has the runs that had finished.
   *
   * @throws WriteException if the folder or a protocol cannot be used at all
   */
  public BenchReport run() throws IOException {
    Instant began = Instant.now();
    Workspace workspace = Workspace.in(plan.dir(), "bench", settings);
    try (Environment environment = new Environment(settings)) {
      BenchOutputs outputs =
          new BenchOutputs(workspace, plan.workload(), environment.hadoopConf(settings));
      environment.withUserJars(() -> measureAll(workspace, outputs));
    } catch (IOException | RuntimeException e) {
      if (!cancelled) {
        throw e;
      }
    } finally {
      remove(workspace, workspace.root().folder());
    }
    return BenchReport.of(
        began, workspace.root().folder().toUri().getScheme(), plan, settings, runs);
  }

  /**
   * Ends {@link #run} soon, from any thread. It does not wait for a job commit, since the output is
   * thrown away.
   */
  public synchronized void cancel() {
    cancelled = true;
    if (interruptible != null) {
      interruptible.interrupt();
    }
  }

  private List<BenchRun> measureAll(Workspace workspace, BenchOutputs outputs) throws IOException {
    List<String> protocols = plan.protocolsAmong(workspace.protocols());
    dryRun(protocols, outputs);
    OutputDigest expected = interruptibly(() -> Checksum.of(plan.workload().input()));
    for (String protocol : protocols) {
      for (int executors : plan.executors()) {
        WriteSession.Builder session = newSession(executors);
        workspace
            .confine(new Subject(protocol, List.of(), settings.asMap()))
            .conf()
            .forEach(session::conf);
        BenchRun run = measure(protocol, executors, instrument(session), outputs, expected);
        if (cancelled) {
          return runs;
        }
        runs.add(run);
      }
    }
    return runs;
  }

  /**
   * Dry runs refuse a misspelt protocol before minutes are spent on the others. They also load the
   * driver's classes, which the first run's start-up would otherwise pay for.
   */
  private void dryRun(List<String> protocols, BenchOutputs outputs) {
    try (WriteSession session = newSession(1).open()) {
      for (String protocol : protocols) {
        WriteRequest request = outputs.next(protocol).request();
        session.write(request.toBuilder().dryRun().to(request.output()));
      }
    }
  }

  private BenchRun measure(
      String protocol,
      int executors,
      WriteSession.Builder builder,
      BenchOutputs outputs,
      OutputDigest expected) {
    Recorder recorder = new Recorder(protocol, executors);
    OutputDigest found = OutputDigest.NOTHING;
    try (WriteSession session = builder.listener(recorder).open()) {
      for (int write = -plan.warmups(); write < plan.repeats(); write++) {
        progress.accept(describe(protocol, executors, write));
        BenchOutput output = outputs.next(protocol);
        try {
          recorder.beginWrite();
          WriteResult result = interruptibly(() -> session.write(output.request()));
          if (write >= 0) {
            recorder.keep(result.timings());
          }
          found = interruptibly(output::read);
        } finally {
          remove(output, output.place());
        }
        Optional<String> difference = found.differenceFrom(expected);
        if (difference.isPresent()) {
          return recorder.summarize(found, problem(WRONG_OUTPUT, difference.get()));
        }
      }
      return recorder.summarize(found, null);
    } catch (WriteException e) {
      return recorder.summarize(found, problem(e.condition().name(), e.getMessage()));
    } catch (IOException e) {
      String message = "The output cannot be read back: " + Failures.describe(e) + ".";
      return recorder.summarize(OutputDigest.NOTHING, problem(WRONG_OUTPUT, message));
    }
  }

  private static BenchRun.Problem problem(String condition, String message) {
    return new BenchRun.Problem(condition, Secrets.redact(message));
  }

  private WriteSession.Builder newSession(int executors) {
    WriteSession.Builder session = sessions.get().executors(executors);
    settings.asMap().forEach(session::conf);
    return session;
  }

  private WriteSession.Builder instrument(WriteSession.Builder session) {
    String interceptors =
        String.join(
            ",",
            settings.get(Seam.INTERCEPTORS),
            PeakMemory.class.getName(),
            Latency.class.getName());
    return session
        .conf(Seam.INTERCEPTORS.key(), interceptors)
        .conf(Seam.STEP_EVENTS.key(), "true")
        .conf(Seam.STORE_EVENTS.key(), "true")
        .conf(Latency.DELAY.key(), Math.round(plan.workload().latencyMillis() * 1000) + "us");
  }

  private String describe(String protocol, int executors, int write) {
    return "%s: %s"
        .formatted(
            Findings.name(protocol, executors),
            write < 0 ? "warming up" : "write %d of %d".formatted(write + 1, plan.repeats()));
  }

  private <T> T interruptibly(IoCallable<T> work) throws IOException {
    synchronized (this) {
      if (cancelled) {
        throw new InterruptedIOException();
      }
      interruptible = Thread.currentThread();
    }
    try {
      return work.call();
    } finally {
      synchronized (this) {
        interruptible = null;
        // An interrupt cancels the whole benchmark, and not only this write.
        cancelled |= Thread.interrupted();
      }
    }
  }

  /** Only logs a failure, so that the measurements are not lost. */
  private static void remove(AutoCloseable files, Path where) {
    try {
      files.close();
    } catch (Exception e) {
      LOG.warn(
          "Cannot remove {}: {}. Remove it yourself.", Locations.show(where), Failures.describe(e));
    }
  }
}
