package dev.writepath.driver.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.driver.scheduler.Effect.AcceptResult;
import dev.writepath.driver.scheduler.Effect.DenyCommit;
import dev.writepath.driver.scheduler.Effect.DiscardAttempt;
import dev.writepath.driver.scheduler.Effect.EndJob;
import dev.writepath.driver.scheduler.Effect.GrantCommit;
import dev.writepath.driver.scheduler.Effect.KillTask;
import dev.writepath.driver.scheduler.Effect.LaunchTask;
import dev.writepath.driver.scheduler.Effect.ReportReady;
import dev.writepath.driver.scheduler.Effect.StartExecutor;
import dev.writepath.driver.scheduler.Effect.StopExecutor;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.proto.TaskOutput;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SchedulerTest {
  private static final TaskOutput OUTPUT = TaskOutput.getDefaultInstance();
  private static final Failure BROKEN = new Failure(Condition.TASK_WRITE_FAILED, "Broken.");
  private static final AttemptId FIRST = new AttemptId(0, 0, 0, 0);
  private static final AttemptId SECOND = new AttemptId(0, 1, 0, 1);
  private static final AttemptId SECOND_AGAIN = new AttemptId(0, 1, 1, 2);

  private Scheduler scheduler;

  @Test
  void spreadsTasksAndNumbersARetryAsSparkDoes() {
    start(2, 2, Map.of());

    assertThat(submit(2, Map.of()))
        .containsExactly(new LaunchTask("1", FIRST, false), new LaunchTask("2", SECOND, false));
    assertThat(fail(SECOND)).endsWith(new LaunchTask("2", SECOND_AGAIN, false));
  }

  @Test
  void aLaterJobGetsItsShareOfTheSlotsAsTheyComeFree() {
    start(1, 2, Map.of());
    submit(100, Map.of());
    scheduler.handle(new SchedulerEvent.JobSubmitted(1, 100, JobPolicy.from(Settings.NONE)));
    AttemptId later = new AttemptId(1, 0, 0, 2);

    assertThat(succeed(FIRST)).endsWith(new LaunchTask("1", later, false));
    assertThat(succeed(SECOND)).endsWith(new LaunchTask("1", new AttemptId(0, 2, 0, 3), false));
    assertThat(succeed(later)).endsWith(new LaunchTask("1", new AttemptId(1, 1, 0, 4), false));
  }

  @Test
  void answersEachOf100000ResultsWithTheNextTask() {
    start(1, 1, Map.of());
    int tasks = 100_000;
    Effect next = submit(tasks, Map.of("spark.speculation", "true")).get(0);

    for (int task = 0; task < tasks; task++) {
      next = succeed(((LaunchTask) next).attempt()).get(1);
    }

    assertThat(next).isEqualTo(new EndJob(0, null));
  }

  @Test
  void copiesAnAttemptOnlyOnceItHasTakenThreeTimesTheMedian() {
    start(2, 1, Map.of());
    submit(2, Map.of("spark.speculation", "true"));
    pass(Duration.ofSeconds(1), "1", "2");
    succeed(FIRST);

    assertThat(pass(Duration.ofSeconds(2), "1", "2")).isEmpty();
    assertThat(pass(Duration.ofSeconds(1), "1", "2"))
        .containsExactly(new LaunchTask("1", SECOND_AGAIN, true));
  }

  @Test
  void grantsTheHolderAgainAndDeniesItsTwinAtNoCost() {
    startTwins(Map.of("spark.task.maxFailures", "1"));

    assertThat(ask("2", SECOND)).containsExactly(new GrantCommit("2", SECOND));
    assertThat(ask("2", SECOND)).containsExactly(new GrantCommit("2", SECOND));
    assertThat(ask("1", SECOND_AGAIN)).singleElement().isInstanceOf(DenyCommit.class);
    assertThat(fail(SECOND_AGAIN)).singleElement().hasFieldOrPropertyWithValue("counts", false);
    assertThat(succeed(SECOND)).endsWith(new EndJob(0, null));
  }

  @Test
  void doesNotCopyAnAttemptThatHoldsTheGrant() {
    startTwins(Map.of());
    ask("1", SECOND_AGAIN);
    ask("2", SECOND);
    fail(SECOND);

    assertThat(pass(Duration.ofSeconds(5), "1", "2")).isEmpty();
  }

  @Test
  void setsAsideAnEmptyResultWhileATwinHoldsTheGrant() {
    startTwins(Map.of());
    ask("2", SECOND);

    assertThat(succeed(SECOND_AGAIN)).singleElement().isInstanceOf(DiscardAttempt.class);
    assertThat(succeed(SECOND))
        .containsExactly(new AcceptResult("2", SECOND, OUTPUT), new EndJob(0, null));
  }

  @Test
  void endsAJobOnlyWhenTheLosingTwinOrItsExecutorHasEnded() {
    startTwins(Map.of());

    assertThat(succeed(SECOND_AGAIN)).hasExactlyElementsOfTypes(AcceptResult.class, KillTask.class);
    assertThat(pass(Duration.ofSeconds(11), "1", "2")).containsExactly(new StopExecutor("2"));
    assertThat(exit("2")).contains(new StartExecutor("3"), new EndJob(0, null));
  }

  @Test
  void passesOnAFrozenHoldersGrantOnlyOnceItsProcessIsGone() {
    start(2, 1, Map.of());
    submit(2, Map.of());
    succeed(FIRST);
    ask("2", SECOND);

    assertThat(pass(Duration.ofSeconds(31), "1")).containsExactly(new StopExecutor("2"));
    assertThat(succeed(SECOND)).isEmpty();
    assertThat(exit("2"))
        .contains(new StartExecutor("3"), new LaunchTask("1", SECOND_AGAIN, false));
    assertThat(ask("1", SECOND_AGAIN)).containsExactly(new GrantCommit("1", SECOND_AGAIN));
  }

  @Test
  void aPausedDriverLosesNoExecutor() {
    start(2, 1, Map.of());

    assertThat(scheduler.handle(new SchedulerEvent.Tick(Duration.ofHours(1).toNanos()))).isEmpty();
  }

  @Test
  void aCrashLoopEndsInAnErrorAndTheNextJobStartsAfresh() {
    start(1, 1, Map.of("spark.executor.maxNumFailures", "2"));
    submit(1, Map.of());

    assertThat(exit("1")).contains(new StartExecutor("2"));
    assertThat(exit("2"))
        .doesNotHaveAnyElementsOfTypes(StartExecutor.class)
        .last()
        .hasFieldOrPropertyWithValue("failure.condition", Condition.EXECUTOR_START_FAILED);
    assertThat(submit(1, Map.of())).containsExactly(new StartExecutor("3"));
  }

  @Test
  void givesUpOnAnExecutorThatNeverRegistersEvenIfItCannotBeKilled() {
    scheduler = new Scheduler(ExecutorPolicy.from(1, 1, Settings.NONE));
    scheduler.handle(new SchedulerEvent.Started());

    assertThat(pass(Duration.ofSeconds(71)))
        .contains(new StopExecutor("1"))
        .last()
        .isInstanceOfSatisfying(
            ReportReady.class,
            ready ->
                assertThat(ready.failure().message())
                    .contains("within 60s (writepath.executor.startTimeout)"));
  }

  @Test
  void refusesAHeartbeatThatCouldNeverComeInTime() {
    Settings settings = Settings.of(Map.of("spark.network.timeout", "500ms"));

    assertThatThrownBy(() -> ExecutorPolicy.from(1, 1, settings))
        .hasMessageContainingAll(
            "spark.executor.heartbeatInterval (1s)", "spark.network.timeout (500ms)");
  }

  @Test
  void keepsAQuickTaskQueuedUntilOnlyTheLastIsLeft() {
    startQueueing(20);

    assertThat(succeed(quick(16)))
        .endsWith(new Effect.ReportStart("1", quick(17)), new Effect.QueueTask("1", quick(18)));
    assertThat(succeed(quick(17))).endsWith(new Effect.ReportStart("1", quick(18)));
    assertThat(succeed(quick(18))).endsWith(new LaunchTask("1", quick(19), false));
  }

  @Test
  void stopsQueueingAfterASlowTask() {
    startQueueing(100);
    pass(Duration.ofSeconds(1), "1");

    assertThat(succeed(quick(16))).endsWith(new Effect.ReportStart("1", quick(17)));
  }

  @Test
  void blamesALostExecutorOnItsRunningTaskAlone() {
    startQueueing(100);

    assertThat(exit("1"))
        .filteredOn(Effect.DiscardAttempt.class::isInstance)
        .extracting(effect -> ((Effect.DiscardAttempt) effect).attempt())
        .containsExactly(quick(16));
    AttemptId retry = new AttemptId(0, 16, 1, 18);
    assertThat(scheduler.handle(new SchedulerEvent.ExecutorRegistered("2")))
        .containsExactly(new LaunchTask("2", retry, false));
    assertThat(succeed(retry)).contains(new LaunchTask("2", new AttemptId(0, 17, 1, 19), false));
  }

  @Test
  void aCancelledJobOutlastsItsQueuedAttempt() {
    startQueueing(100);
    scheduler.handle(new SchedulerEvent.JobCancelled(0));

    assertThat(fail(quick(16)))
        .endsWith(new Effect.KillTask("1", quick(17), "the job is being aborted"));
    assertThat(fail(quick(17))).last().isInstanceOf(EndJob.class);
  }

  /** Leaves task 16 running in the only slot, and task 17 queued behind it. */
  private void startQueueing(int tasks) {
    start(1, 1, Map.of());
    submit(tasks, Map.of());
    for (int task = 0; task < 15; task++) {
      assertThat(succeed(quick(task))).endsWith(new LaunchTask("1", quick(task + 1), false));
    }
    assertThat(succeed(quick(15))).endsWith(new Effect.QueueTask("1", quick(17)));
  }

  private static AttemptId quick(int task) {
    return new AttemptId(0, task, 0, task);
  }

  private void start(int executors, int slots, Map<String, String> settings) {
    scheduler = new Scheduler(ExecutorPolicy.from(executors, slots, Settings.of(settings)));
    for (Effect effect : scheduler.handle(new SchedulerEvent.Started())) {
      scheduler.handle(new SchedulerEvent.ExecutorRegistered(((StartExecutor) effect).executor()));
    }
  }

  /** Leaves one task to do, which runs on executor 2 and has a speculative copy on executor 1. */
  private void startTwins(Map<String, String> settings) {
    start(2, 1, Map.of());
    submit(2, Settings.of(settings).with("spark.speculation", "true").asMap());
    succeed(FIRST);
    assertThat(pass(Duration.ofSeconds(1), "1", "2"))
        .containsExactly(new LaunchTask("1", SECOND_AGAIN, true));
  }

  private List<Effect> submit(int tasks, Map<String, String> settings) {
    return scheduler.handle(
        new SchedulerEvent.JobSubmitted(0, tasks, JobPolicy.from(Settings.of(settings))));
  }

  private List<Effect> ask(String executor, AttemptId attempt) {
    return scheduler.handle(new SchedulerEvent.CommitRequested(executor, attempt));
  }

  private List<Effect> succeed(AttemptId attempt) {
    return scheduler.handle(new SchedulerEvent.AttemptSucceeded(attempt, OUTPUT));
  }

  private List<Effect> fail(AttemptId attempt) {
    return scheduler.handle(new SchedulerEvent.AttemptFailed(attempt, BROKEN));
  }

  private List<Effect> exit(String executor) {
    return scheduler.handle(new SchedulerEvent.ExecutorExited(executor, "it died", ""));
  }

  private List<Effect> pass(Duration time, String... beating) {
    List<Effect> effects = new ArrayList<>();
    for (long tick = 0; tick < time.dividedBy(Scheduler.TICK); tick++) {
      for (String executor : beating) {
        effects.addAll(scheduler.handle(new SchedulerEvent.HeardFrom(executor)));
      }
      effects.addAll(scheduler.handle(new SchedulerEvent.Tick(Scheduler.TICK.toNanos())));
    }
    return effects;
  }
}
