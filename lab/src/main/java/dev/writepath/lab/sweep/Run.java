package dev.writepath.lab.sweep;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.EventEmitter;
import dev.writepath.event.Interceptor;
import dev.writepath.event.Step;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.TaskContext;
import dev.writepath.lab.verdict.JobOutcome;
import dev.writepath.lab.verdict.Place;
import dev.writepath.store.IoCallable;
import dev.writepath.store.IoRunnable;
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
 * <p>Whoever has died gets an {@link Error} from every later call, and so cleans nothing up.
 */
final class Run implements Interceptor {
  private static final long LONGEST_WAIT_SECONDS = 120;

  /** No exception, since committers catch those, back off and try again. */
  private static final class Death extends Error {
    private static final long serialVersionUID = 1L;

    Death() {
      super("The fault lab has ended this process.", null, false, false);
    }
  }

  private final Place place;
  private final Configuration conf;
  private final Seniority seniority;
  private final List<CallFault> pending;
  private final Consumer<Event> recorder;
  private final Interceptor emitter = new EventEmitter(this::record, true, true);
  private final Turnstile turnstile;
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
  Run(
      ThreadGroup group,
      Place place,
      Configuration conf,
      Seniority seniority,
      List<CallFault> faults,
      IoRunnable body,
      Consumer<Event> recorder) {
    this.recorder = recorder;
    this.seniority = seniority;
    this.place = place;
    this.conf = conf;
    this.pending = new ArrayList<>(faults);
    this.turnstile = new Turnstile(group);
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

  /** Keeps whatever is left of the run away from the store. */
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

  /** What the dead still do, as their {@link Death} unwinds them, did not happen. */
  void record(Event event) {
    if (!isDead(event.call())) {
      recorder.accept(event);
    }
  }

  <T> T runTask(Call call, IoCallable<T> attempt) throws IOException {
    tasks.awaitTurn(TaskContext.current().orElseThrow());
    turnstile.join();
    try {
      return whileAlive(call, () -> emitter.intercept(call, attempt));
    } catch (Throwable e) {
      if (isDead(call)) {
        // Whatever the committer made of its death, the scheduler has to see a lost attempt.
        throw new IOException("The attempt died.", e);
      }
      throw e;
    } finally {
      turnstile.part();
    }
  }

  @Override
  public <T> T intercept(Call call, IoCallable<T> proceed) throws IOException {
    if (call.step().layer() == Step.Layer.STORE) {
      String name = Names.of(call, place);
      IoCallable<T> arranged = () -> seniority.arrange(emitter.intercept(call, proceed));
      return turnstile.pass(
          name + " " + seniority.keyOf(call.argument(Call.PATH)),
          () -> whileAlive(call, () -> storeCall(call, name, arranged)));
    }
    T result = whileAlive(call, () -> emitter.intercept(call, proceed));
    if (call.step() == Step.ON_TASK_COMMIT) {
      tasks.taskCommitted();
    }
    return result;
  }

  private void drive(IoRunnable body) {
    try {
      FaultInterceptor.drive(
          this,
          () -> {
            body.run();
            return "";
          });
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
    seniority.note(call);
    Optional<CallFault> due =
        pending.stream()
            .filter(fault -> fault.call() <= calls.size() && fault.kind().canStrike(call))
            .findFirst();
    if (due.isEmpty()) {
      return proceed.call();
    }
    pending.remove(due.get());
    CallFault.Kind kind = due.get().kind();
    String clause = kind.tell("call " + calls.size() + " (" + name + ")");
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
      strike(kind, call, answer);
      throw answer;
    }
    recorder.accept(kind.note(call, clause));
    strike(kind, call, result);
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
    // What the trials share, such as a committer's staging folder, lies two levels further up.
    List<Path> folders = List.of(place.folder(), place.scratch());
    return folders.stream().anyMatch(folder -> folder.toUri().getPath().startsWith(path + "/"))
        || folders.stream()
            .noneMatch(folder -> path.startsWith(folder.getParent().getParent().toUri().getPath()));
  }

  /** Does what a fault does once its call has taken effect. */
  private void strike(CallFault.Kind kind, Call call, @Nullable Object reply) throws IOException {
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
    throw new Death();
  }

  /** The caller never gets a stream, so it cannot close it. An object exists only once closed. */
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
    throw new Death();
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
