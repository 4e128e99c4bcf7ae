package dev.writepath.lab.sweep;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.EventEmitter;
import dev.writepath.event.Interceptor;
import dev.writepath.event.Step;
import dev.writepath.job.AttemptId;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.TaskContext;
import dev.writepath.lab.verdict.JobOutcome;
import dev.writepath.lab.verdict.TrialFolders;
import dev.writepath.store.IoCallable;
import dev.writepath.store.IoRunnable;
import dev.writepath.store.StoreCalls;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.jspecify.annotations.Nullable;

/**
 * One write or recovery under its faults, on a thread of its own that stands for its driver.
 *
 * <p>A driver or task that has died gets an {@link Error} from every later call, so it cannot clean
 * up.
 */
final class SweepRun implements Interceptor {
  private static final long LONGEST_WAIT_SECONDS = 120;

  /** An error and not an exception, because committers catch exceptions and retry. */
  private static final class SimulatedCrash extends Error {
    private static final long serialVersionUID = 1L;

    SimulatedCrash() {
      super("The fault lab has ended this process.", null, false, false);
    }
  }

  private final TrialFolders place;
  private final Configuration conf;
  private final FileOrder fileOrder;
  private final List<CallFault> pending;
  private final Consumer<Event> recorder;
  private final Interceptor emitter = new EventEmitter(this::record, true, true);
  private final CallSequencer sequencer;
  private final Thread driver;
  private final TaskOrder tasks = new TaskOrder();
  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private final List<String> fired = new CopyOnWriteArrayList<>();
  private final Set<Actor> deadTasks = ConcurrentHashMap.newKeySet();
  private final Semaphore stopped = new Semaphore(0);
  private final Semaphore resumed = new Semaphore(0);
  private volatile boolean dead;
  private volatile boolean ended;
  private volatile @Nullable Throwable failure;

  /** Names paths from {@code place}. Nothing happens until {@link #advance}. */
  SweepRun(
      ThreadGroup group,
      TrialFolders place,
      Configuration conf,
      FileOrder fileOrder,
      List<CallFault> faults,
      IoRunnable body,
      Consumer<Event> recorder) {
    this.recorder = recorder;
    this.fileOrder = fileOrder;
    this.place = place;
    this.conf = conf;
    this.pending = new ArrayList<>(faults);
    this.sequencer = new CallSequencer(group);
    this.driver = new Thread(group, () -> drive(body), group.getName() + "-driver");
    driver.setDaemon(true);
  }

  /** Lets the run go on until it pauses or ends. */
  void advance() throws InterruptedException, TimeoutException {
    if (driver.getState() == Thread.State.NEW) {
      driver.start();
    } else {
      resumed.release();
    }
    if (!stopped.tryAcquire(LONGEST_WAIT_SECONDS, TimeUnit.SECONDS)) {
      throw new TimeoutException("it had not ended after %d s".formatted(LONGEST_WAIT_SECONDS));
    }
  }

  /** Fails every later call of the run's threads. */
  void abandon() {
    die();
    driver.interrupt();
    resumed.release();
  }

  boolean hasEnded() {
    return ended;
  }

  JobOutcome outcome() {
    if (dead) {
      return JobOutcome.DIED;
    }
    if (failure instanceof JobFailedException reported) {
      return JobOutcome.of(reported);
    }
    return failure == null ? JobOutcome.COMMITTED : JobOutcome.FAILED;
  }

  Optional<Throwable> failure() {
    return Optional.ofNullable(failure);
  }

  /** The store calls so far, in order. */
  List<Call> calls() {
    return List.copyOf(calls);
  }

  /** A clause for each fault that has fired. */
  List<String> fired() {
    return List.copyOf(fired);
  }

  /** Drops the events of a dead driver or task, whose threads still run their finally blocks. */
  void record(Event event) {
    if (!isDead(event.call())) {
      recorder.accept(event);
    }
    AttemptId attempt = event.call().actor().attempt();
    if (attempt != null && event.step() == Step.SETUP_TASK) {
      tasks.taskSetUp(attempt);
    } else if (attempt != null && event.step() == Step.TASK_SUCCEEDED) {
      tasks.taskSucceeded(attempt);
    }
  }

  <T> T runTask(Call call, IoCallable<T> attempt) throws IOException {
    tasks.awaitTurn(TaskContext.current().orElseThrow());
    sequencer.join();
    try {
      return whileAlive(call, () -> emitter.intercept(call, attempt));
    } catch (Throwable e) {
      if (isDead(call)) {
        // The committer may have wrapped the error. The scheduler has to see a failed attempt.
        throw new IOException("The attempt died.", e);
      }
      throw e;
    } finally {
      sequencer.quit();
    }
  }

  @Override
  public <T> T intercept(Call call, IoCallable<T> proceed) throws IOException {
    if (call.step().layer() == Step.Layer.STORE) {
      String name = StableNames.of(call, place);
      IoCallable<T> sorted = () -> fileOrder.sort(emitter.intercept(call, proceed));
      return sequencer.pass(
          name + " " + fileOrder.keyOf(call.argument(Call.PATH)),
          () -> whileAlive(call, () -> storeCall(call, name, sorted)));
    }
    T result = whileAlive(call, () -> emitter.intercept(call, proceed));
    if (call.step() == Step.ON_TASK_COMMIT) {
      tasks.taskCommitted();
    }
    return result;
  }

  private void drive(IoRunnable body) {
    try {
      FaultInterceptor.drive(this, StoreCalls.action(body));
    } catch (Throwable e) {
      failure = e;
    }
    ended = true;
    stopped.release();
  }

  private <T> T storeCall(Call call, String name, IoCallable<T> proceed) throws IOException {
    if (isAboveTrial(call)) {
      return proceed.call();
    }
    calls.add(call);
    fileOrder.note(call);
    Optional<CallFault> due =
        pending.stream()
            .filter(fault -> fault.call() <= calls.size() && fault.kind().appliesTo(call))
            .findFirst();
    if (due.isEmpty()) {
      return proceed.call();
    }
    pending.remove(due.get());
    CallFault.Kind kind = due.get().kind();
    String clause = kind.describe("call " + calls.size() + " (" + name + ")");
    fired.add(clause);
    if (kind == CallFault.Kind.THROWS_BEFORE) {
      recorder.accept(kind.note(call, clause));
      return emitter.intercept(
          call,
          () -> {
            throw storeError();
          });
    }
    T result;
    try {
      result = kind.splitsRename() ? HalfRename.make(call, conf, proceed) : proceed.call();
    } catch (IOException answer) {
      // "No such file" is a reply like any other, and can be lost like one.
      recorder.accept(kind.note(call, clause));
      inject(kind, call, answer);
      throw answer;
    }
    recorder.accept(kind.note(call, clause));
    inject(kind, call, result);
    return result;
  }

  /**
   * A job looks at the folders above its output, and syncs them. Those calls get no number, or a
   * point's id would depend on how deep the lab's folder lies.
   */
  private boolean isAboveTrial(Call call) {
    if (call.step() != Step.SYNC && call.step() != Step.STAT && call.step() != Step.LIST) {
      return false;
    }
    String path = new Path(call.argument(Call.PATH)).toUri().getPath();
    // Folders that all trials share, such as a committer's staging folder, are two levels up.
    List<Path> folders = List.of(place.folder(), place.scratch());
    return folders.stream().anyMatch(folder -> folder.toUri().getPath().startsWith(path + "/"))
        || folders.stream()
            .noneMatch(folder -> path.startsWith(folder.getParent().getParent().toUri().getPath()));
  }

  /** Does what a fault does once its call has taken effect. */
  private void inject(CallFault.Kind kind, Call call, @Nullable Object reply) throws IOException {
    if (kind == CallFault.Kind.PAUSES) {
      stopped.release();
      resumed.acquireUninterruptibly();
      return;
    }
    discard(reply);
    if (kind.killsDriver()) {
      die();
    } else if (kind.killsTask()) {
      deadTasks.add(call.actor());
    } else {
      throw storeError();
    }
    throw new SimulatedCrash();
  }

  /**
   * Ends a stream that the caller will never get. An upload is aborted, since closing would publish
   * it.
   */
  private static void discard(@Nullable Object reply) throws IOException {
    if (reply instanceof FSDataOutputStream upload
        && upload.hasCapability(StreamCapabilities.ABORTABLE_STREAM)) {
      upload.abort();
    } else if (reply instanceof Closeable stream) {
      stream.close();
    }
  }

  private <T> T whileAlive(Call call, IoCallable<T> body) throws IOException {
    if (!isDead(call)) {
      T result = body.call();
      if (!isDead(call)) {
        return result;
      }
    }
    throw new SimulatedCrash();
  }

  private boolean isDead(Call call) {
    return dead || deadTasks.contains(call.actor());
  }

  private void die() {
    dead = true;
    tasks.abandon();
  }

  private static IOException storeError() {
    return new IOException("The fault lab has failed this call.");
  }
}
