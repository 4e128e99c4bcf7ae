package dev.writepath.lab.bench;

import dev.writepath.driver.WriteSession;
import dev.writepath.environment.Environment;
import dev.writepath.event.Event;
import dev.writepath.event.Seam;
import dev.writepath.job.Failures;
import dev.writepath.job.Secrets;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Workspace;
import dev.writepath.store.IoRunnable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs one benchmark. Each number of executors gets a session of its own, in which the protocols
 * take turns, so that a warming JVM and a changing load affect them all alike.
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

  private final BenchPlan plan;
  private final Settings settings;
  private final Supplier<WriteSession.Builder> sessions;
  private final Consumer<String> progress;
  private final List<BenchRun> runs = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private Workload workload;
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
    this.workload = plan.workload();
    this.settings = settings;
    this.sessions = sessions;
    this.progress = progress;
  }

  /**
   * Measures everything. A protocol that fails gives a run that says so, and the rest go on. After
   * {@link #cancel} the report has the runs whose rounds so far were verified.
   *
   * @throws WriteException if the folder or a protocol cannot be used at all
   */
  public BenchReport run() throws IOException {
    Instant began = Instant.now();
    Workspace workspace = Workspace.in(plan.dir(), "bench", settings);
    try (Environment environment = new Environment(settings);
        WriteSession reader = newSession(1).withoutExecutors().open()) {
      BenchInput input =
          plan.request()
              .<BenchInput>map(request -> new GivenInput(workload, request, reader))
              .orElseGet(() -> new GeneratedInput(workload));
      BenchOutputs outputs =
          new BenchOutputs(workspace, workload, environment.hadoopConf(settings));
      environment.withUserJars(() -> measureAll(workspace, input, outputs));
    } catch (IOException | RuntimeException e) {
      if (!cancelled) {
        throw e;
      }
    } finally {
      remove(workspace);
    }
    return BenchReport.of(
        began, workspace.root().folder().toUri().getScheme(), plan, workload, settings, runs);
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

  /** After {@link #run}: the presets that it left out, and the files that it could not remove. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  private List<BenchRun> measureAll(Workspace workspace, BenchInput input, BenchOutputs outputs)
      throws IOException {
    List<String> protocols = usable(plan.protocolsAmong(workspace.protocols()), input, outputs);
    try {
      for (int executors : plan.executors()) {
        List<Recorder> recorders =
            protocols.stream().map(protocol -> new Recorder(protocol, executors)).toList();
        try (WriteSession session =
            open(workspace, executors, event -> recorders.forEach(each -> each.accept(event)))) {
          for (String protocol : protocols) {
            interruptibly(() -> input.prepare(protocol, session, outputs));
          }
          workload = input.workload();
          takeTurns(
              session,
              recorders.stream()
                  .map(recorder -> new ProtocolRun(plan, recorder, input, outputs))
                  .toList());
        }
      }
    } finally {
      runs.sort(Comparator.comparingInt(run -> protocols.indexOf(run.protocol())));
    }
    return runs;
  }

  /** The session of all timed writes with that many executors. */
  private WriteSession open(Workspace workspace, int executors, Consumer<Event> listener) {
    WriteSession.Builder session = newSession(executors);
    workspace.confine(new Subject("", List.of(), settings.asMap())).conf().forEach(session::conf);
    return instrument(session).listener(listener).open();
  }

  /**
   * Dry runs refuse a misspelt protocol before minutes are spent on the others. They also load the
   * driver's classes, which the first run's start-up would otherwise pay for. A protocol that the
   * user did not name is only left out.
   */
  private List<String> usable(List<String> protocols, BenchInput input, BenchOutputs outputs) {
    Map<String, WriteException> refusals = new LinkedHashMap<>();
    try (WriteSession session = newSession(1).open()) {
      for (String protocol : protocols) {
        try {
          session.write(
              outputs.next(protocol).request(workload.mode().applyTo(input.request(0)).dryRun()));
        } catch (WriteException e) {
          refusals.put(protocol, e);
          if (!plan.protocols().isEmpty() || refusals.size() == protocols.size()) {
            throw refusals.values().iterator().next();
          }
        }
      }
    }
    refusals.forEach(
        (protocol, why) ->
            warnings.add(protocol + " is left out. " + Secrets.redact(why.getMessage())));
    return protocols.stream().filter(protocol -> !refusals.containsKey(protocol)).toList();
  }

  private void takeTurns(WriteSession session, List<ProtocolRun> all) throws IOException {
    List<ProtocolRun> order = new ArrayList<>(all);
    try {
      while (!order.isEmpty()) {
        for (ProtocolRun run : order) {
          progress.accept(run.describe());
          interruptibly(() -> run.play(session));
        }
        order.removeIf(ProtocolRun::isOver);
        // Another goes first each time, since that place is the coldest.
        Collections.rotate(order, -1);
      }
    } finally {
      Set<Long> children =
          ProcessHandle.current().descendants().map(ProcessHandle::pid).collect(Collectors.toSet());
      boolean sharesCores =
          session.executors().stream().anyMatch(each -> children.contains(each.pid()));
      all.stream()
          .filter(ProtocolRun::canBeShown)
          .forEach(run -> runs.add(run.summarize(session, sharesCores)));
    }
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

  private void interruptibly(IoRunnable work) throws IOException {
    synchronized (this) {
      if (cancelled) {
        throw new InterruptedIOException();
      }
      interruptible = Thread.currentThread();
    }
    try {
      work.run();
    } finally {
      synchronized (this) {
        interruptible = null;
        // An interrupt cancels the whole benchmark, and not only this write.
        cancelled |= Thread.interrupted();
      }
    }
  }

  /** Only warns of a failure, so that the measurements are not lost. */
  private void remove(Workspace workspace) {
    try {
      workspace.close();
    } catch (RuntimeException e) {
      warnings.add(Secrets.redact(Failures.describe(e)));
    }
  }
}
