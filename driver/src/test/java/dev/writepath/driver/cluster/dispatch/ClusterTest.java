package dev.writepath.driver.cluster.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.ExecutorInfo;
import dev.writepath.driver.cluster.LaunchRequest;
import dev.writepath.driver.cluster.ThreadLauncher;
import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Seam;
import dev.writepath.event.Step;
import dev.writepath.executor.TaskRunnerFactory;
import dev.writepath.executor.task.TaskRunner;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.TaskContext;
import dev.writepath.job.WriteException;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ClusterTest {
  private static final TaskOutput NOTHING = TaskOutput.getDefaultInstance();

  @TempDir Path scratch;
  private final List<Event> events = new CopyOnWriteArrayList<>();
  private Cluster cluster;

  @AfterEach
  void closeCluster() {
    cluster.close();
  }

  @Test
  void handsEachResultOnceToTheCallingThread() throws Exception {
    AtomicInteger prepared = new AtomicInteger();
    start(
        2,
        2,
        Map.of(),
        job -> {
          prepared.incrementAndGet();
          return (task, context) -> rows(context.canCommit() ? context.attempt().partition() : -1);
        });
    Thread caller = Thread.currentThread();
    List<Integer> partitions = new ArrayList<>();

    cluster.run(
        0,
        job(Map.of()),
        tasks(50),
        (partition, output) -> {
          assertThat(Thread.currentThread()).isSameAs(caller);
          assertThat(output.getRows()).isEqualTo(partition);
          partitions.add(partition);
        });

    assertThat(partitions)
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 50).boxed().toList());
    assertThat(prepared).hasValue(2);
    assertThat(cluster.executors()).extracting(ExecutorInfo::id).containsExactly("1", "2");
  }

  @Test
  void reportsEventsInTheOrderOfCauseAndEffect() throws Exception {
    start(
        (task, context) -> {
          context.reportProgress(7, 70);
          Seam.call(Step.COMMIT_TASK, Map.of(), TaskContext.current().orElseThrow()::canCommit);
          return NOTHING;
        });

    run(1, Map.of());

    assertThat(events)
        .extracting(
            event ->
                event.call().actor().process() + " " + event.step().label() + " " + event.phase())
        .containsSubsequence(
            "driver executorRegistered RETURNED",
            "driver launchTask RETURNED",
            "1 runTask BEGAN",
            "1 commitTask BEGAN",
            "1 canCommit BEGAN",
            "driver grantCommit RETURNED",
            "1 canCommit RETURNED",
            "1 commitTask RETURNED",
            "1 runTask RETURNED",
            "driver taskSucceeded RETURNED",
            "driver progress RETURNED");
    assertThat(calls(Step.CAN_COMMIT).get(0))
        .isEqualTo(
            new Call(
                new Actor("1", "uuid", new AttemptId(0, 0, 0, 0)),
                Step.CAN_COMMIT,
                Step.COMMIT_TASK,
                Map.of()));
    assertThat(calls(Step.PROGRESS))
        .last()
        .extracting(Call::arguments)
        .isEqualTo(Map.of("rows", "7", "inputBytes", "70", "tasks", "1"));
  }

  @Test
  void heartbeatsCarryTheProgressOfARunningAttempt() throws Exception {
    start(
        1,
        1,
        Map.of("spark.executor.heartbeatInterval", "10ms"),
        job ->
            (task, context) -> {
              context.reportProgress(3, 30);
              await().until(() -> !calls(Step.PROGRESS).isEmpty());
              return NOTHING;
            });

    run(1, Map.of());

    assertThat(calls(Step.PROGRESS).get(0).arguments())
        .containsEntry("rows", "3")
        .containsEntry("tasks", "0");
  }

  @Test
  void carriesACommitMessageOf50Megabytes() throws Exception {
    byte[] message = new byte[50 << 20];
    new Random(1).nextBytes(message);
    ByteString sent = ByteString.copyFrom(message);
    start((task, context) -> TaskOutput.newBuilder().setCommitMessage(sent).build());

    assertThat(run(1, Map.of()).get(0).getCommitMessage().equals(sent)).isTrue();
  }

  @Test
  void losesNoEventOfAFlood() throws Exception {
    AtomicInteger notes = new AtomicInteger();
    TaskRunner chatty =
        (task, context) -> {
          for (int i = 0; i < 3_000; i++) {
            Seam.run(Step.NOTE, Map.of(Call.MESSAGE, "x".repeat(1_000)), () -> {});
          }
          return NOTHING;
        };
    cluster =
        Cluster.start(
            spec(1, 1, Map.of()),
            new ThreadLauncher(scratch, job -> chatty),
            event -> notes.addAndGet(event.step() == Step.NOTE ? 1 : 0));

    run(1, Map.of());

    assertThat(notes).hasValue(3_000);
  }

  @Test
  void givesUpOnATaskAfterMaxFailuresWithItsRemoteStack() throws Exception {
    start(
        (task, context) -> {
          throw new IOException("disk full", new IllegalStateException("the root"));
        });

    assertThatThrownBy(() -> run(1, Map.of("spark.task.maxFailures", "3")))
        .hasFieldOrPropertyWithValue("condition", Condition.TASK_FAILED)
        .hasMessage("Task 0 failed after 3 attempts: java.io.IOException: disk full.")
        .cause()
        .hasMessageContainingAll("at " + ClusterTest.class.getName(), "the root");
  }

  @Test
  void anIncurableErrorEndsTheJobOnceTheOtherAttemptsHaveAborted() throws Exception {
    Semaphore sibling = new Semaphore(0);
    AtomicBoolean aborted = new AtomicBoolean();
    start(
        (task, context) -> {
          if (context.attempt().partition() == 0) {
            sibling.acquireUninterruptibly();
            throw new WriteException(Condition.MALFORMED_RECORD_IN_PARSING, "Bad row.");
          }
          return runUntilKilled(context, sibling::release, aborted);
        });

    assertThatThrownBy(() -> run(5, Map.of()))
        .hasFieldOrPropertyWithValue("condition", Condition.MALFORMED_RECORD_IN_PARSING)
        .hasMessage("Task 0 failed after 1 attempt: Bad row.");
    assertThat(aborted).isTrue();
    assertThat(calls(Step.LAUNCH_TASK)).hasSize(2);
  }

  @Test
  void anInterruptEndsTheJobOnceItsAttemptsHaveAborted() throws Exception {
    Thread caller = Thread.currentThread();
    AtomicBoolean aborted = new AtomicBoolean();
    start((task, context) -> runUntilKilled(context, caller::interrupt, aborted));

    assertThatThrownBy(() -> run(1, Map.of())).isInstanceOf(InterruptedException.class);
    assertThat(aborted).isTrue();
  }

  @Test
  void aFailingHandlerEndsTheJobAndLeavesTheClusterUsable() throws Exception {
    Semaphore sibling = new Semaphore(0);
    AtomicBoolean aborted = new AtomicBoolean();
    start(
        (task, context) -> {
          if (context.attempt().partition() == 1) {
            return runUntilKilled(context, () -> sibling.release(2), aborted);
          }
          sibling.acquireUninterruptibly();
          return NOTHING;
        });
    IOException failure = new IOException("onTaskCommit failed");

    assertThatThrownBy(
            () ->
                cluster.run(
                    0,
                    job(Map.of()),
                    tasks(2),
                    (partition, output) -> {
                      throw failure;
                    }))
        .isSameAs(failure);
    assertThat(aborted).isTrue();
    assertThat(run(1, Map.of())).hasSize(1);
  }

  @Test
  void aSpeculativeCopyOvertakesABlockedAttemptWhichIsInterrupted() throws Exception {
    start(
        (task, context) -> {
          if (context.attempt().partition() == 1 && context.attempt().number() == 0) {
            assertThatThrownBy(new CountDownLatch(1)::await)
                .isInstanceOf(InterruptedException.class);
          }
          return rows(context.canCommit() ? context.attempt().number() : -1);
        });

    Map<Integer, TaskOutput> results = run(2, Map.of("spark.speculation", "true"));

    assertThat(results.get(1).getRows()).isEqualTo(1);
    assertThat(calls(Step.DENY_COMMIT))
        .extracting(call -> call.actor().attempt().toString())
        .containsExactly("1.0");
    assertThat(calls(Step.EXECUTOR_LOST)).isEmpty();
  }

  @Test
  void runsJobsOfSeveralThreadsAtOnce() throws Exception {
    CountDownLatch both = new CountDownLatch(2);
    start(
        (task, context) -> {
          both.countDown();
          await().until(() -> both.getCount() == 0);
          return rows(context.attempt().taskId());
        });
    List<Long> taskIds = new CopyOnWriteArrayList<>();
    ResultHandler handler = (partition, output) -> taskIds.add(output.getRows());
    FutureTask<Boolean> other =
        new FutureTask<>(
            () -> {
              cluster.run(1, job(Map.of()), tasks(1), handler);
              return true;
            });

    new Thread(other).start();
    cluster.run(0, job(Map.of()), tasks(1), handler);
    other.get();

    assertThat(taskIds).containsExactlyInAnyOrder(0L, 1L);
  }

  @Test
  void removesAnAttemptsScratchFolderBeforeItsResultArrives() throws Exception {
    AtomicReference<Path> spill = new AtomicReference<>();
    start(
        (task, context) -> {
          spill.set(Files.writeString(context.scratchFolder().resolve("spill"), "rows"));
          return NOTHING;
        });

    run(1, Map.of());

    assertThat(spill.get().getParent()).startsWithRaw(scratch).doesNotExist();
  }

  @Test
  void closingFailsRunningAndLaterJobs() throws Exception {
    start(
        (task, context) ->
            runUntilKilled(context, new Thread(cluster::close)::start, new AtomicBoolean()));

    assertThatThrownBy(() -> run(1, Map.of())).hasMessage("The cluster was closed.");
    assertThatThrownBy(() -> run(1, Map.of())).hasMessage("The cluster was closed.");
  }

  @ParameterizedTest
  @CsvSource({
    "1, wrong, the token is not this driver's",
    "7, , expects no executor with the id '7'"
  })
  void refusesAnExecutorThatItDidNotLaunch(String id, String token, String why) {
    ThreadLauncher threads = new ThreadLauncher(scratch, job -> (task, context) -> NOTHING);
    cluster =
        Cluster.start(
            spec(1, 1, Map.of()),
            request ->
                threads.launch(
                    new LaunchRequest(
                        id,
                        request.driver(),
                        token == null ? request.token() : token,
                        request.spec())),
            events::add);

    assertThatThrownBy(cluster::awaitReady).hasMessageContaining(why);
    assertThat(cluster.executors()).isEmpty();
  }

  @Test
  void anInterceptorThatCannotLoadIsAFailureToStart() {
    assertThatThrownBy(
            () ->
                start(
                    1,
                    1,
                    Map.of("writepath.interceptors", "no.Such"),
                    job -> (task, context) -> NOTHING))
        .hasFieldOrPropertyWithValue("condition", Condition.EXECUTOR_START_FAILED)
        .hasMessageContaining("no.Such");
  }

  /** Stands for a write loop. {@code aborted} is set where {@code abortTask} would run. */
  private static TaskOutput runUntilKilled(
      TaskContext context, Runnable onStart, AtomicBoolean aborted) throws IOException {
    onStart.run();
    try {
      while (true) {
        context.checkNotKilled();
        Thread.onSpinWait();
      }
    } finally {
      aborted.set(true);
    }
  }

  private void start(TaskRunner runner) throws InterruptedException {
    start(1, 2, Map.of(), job -> runner);
  }

  private void start(
      int executors, int cores, Map<String, String> settings, TaskRunnerFactory runners)
      throws InterruptedException {
    cluster =
        Cluster.start(
            spec(executors, cores, settings), new ThreadLauncher(scratch, runners), events::add);
    cluster.awaitReady();
  }

  private Map<Integer, TaskOutput> run(int tasks, Map<String, String> settings)
      throws IOException, InterruptedException {
    Map<Integer, TaskOutput> results = new HashMap<>();
    cluster.run(0, job(settings), tasks(tasks), results::put);
    return results;
  }

  private List<Call> calls(Step step) {
    return events.stream().filter(event -> event.step() == step).map(Event::call).toList();
  }

  private static ClusterSpec spec(int executors, int cores, Map<String, String> settings) {
    return new ClusterSpec(executors, cores, OptionalLong.empty(), Settings.of(settings));
  }

  private static JobSpec job(Map<String, String> settings) {
    return JobSpec.newBuilder().setUuid("uuid").putAllSettings(settings).build();
  }

  private static List<TaskSpec> tasks(int count) {
    return Collections.nCopies(count, TaskSpec.getDefaultInstance());
  }

  private static TaskOutput rows(long count) {
    return TaskOutput.newBuilder().setRows(count).build();
  }
}
