package dev.writepath.demo;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteResult;
import dev.writepath.lab.process.Timeline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * One write, batch or transaction of a {@link LessonRun}: its driver and attempts, its events and
 * its end.
 */
final class Job {
  private final Timeline timeline;
  private final SteppedActor driver;
  private final Map<String, SteppedActor> attempts = new HashMap<>();
  private final List<Event> events = new CopyOnWriteArrayList<>();
  private final CompletableFuture<WriteResult> end = new CompletableFuture<>();
  private boolean released;

  Job(Timeline timeline) {
    this.timeline = timeline;
    this.driver = new SteppedActor("the driver", timeline, this::hasEnded);
  }

  SteppedActor driver() {
    return driver;
  }

  /** The attempt with a name such as {@code 1.0}, which need not have been launched yet. */
  synchronized SteppedActor attempt(String name) {
    SteppedActor stepped =
        attempts.computeIfAbsent(
            name, key -> new SteppedActor(key, timeline, () -> hasEnded() || hasEnded(key)));
    if (released) {
      stepped.release();
    }
    return stepped;
  }

  /** Lets an attempt run to its end, and waits until the driver has taken its message. */
  void complete(String attempt) throws InterruptedException {
    attempt(attempt).release();
    await(Step.TASK_SUCCEEDED, attempt);
    timeline.await(() -> count(Step.ON_TASK_COMMIT) >= count(Step.TASK_SUCCEEDED) || hasEnded());
    LessonRun.expect(count(Step.ON_TASK_COMMIT) > 0, "a commit message from attempt " + attempt);
  }

  /** Waits for a step that an attempt takes, or that the driver takes about it. */
  Call await(Step step, String attempt) throws InterruptedException {
    timeline.await(
        () -> calls(step, attempt).findAny().isPresent() || hasEnded() || hasEnded(attempt));
    return calls(step, attempt)
        .findFirst()
        .orElseThrow(
            () -> LessonRun.unexpected("%s for attempt %s".formatted(step.label(), attempt)));
  }

  /** How often the job has finished a step. */
  long count(Step step) {
    return calls(step).count();
  }

  /** The calls of that step that have returned. */
  Stream<Call> calls(Step step) {
    return events.stream()
        .filter(event -> event.step() == step && event.phase() == Event.Phase.RETURNED)
        .map(Event::call);
  }

  /** Releases the driver and all attempts, and waits for the job to commit. */
  WriteResult commits() throws InterruptedException {
    releaseAll();
    return timeline.await(end);
  }

  /**
   * Releases the driver and all attempts, and waits for the job to fail. Says what its caller was
   * told.
   */
  Condition fails() throws InterruptedException {
    releaseAll();
    timeline.await(this::hasEnded);
    if (end.handle((result, error) -> error).join() instanceof JobFailedException failure
        && failure.result().status() == WriteResult.Status.FAILED) {
      return failure.condition();
    }
    throw LessonRun.unexpected("the job to fail");
  }

  /** How the job ended, in failure too. */
  WriteResult result() {
    try {
      return end.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof JobFailedException failed) {
        return failed.result();
      }
      throw e;
    }
  }

  void follow(CompletableFuture<WriteResult> running) {
    CompletableFuture<?> unused =
        running.whenComplete(
            (result, wrapped) -> {
              if (wrapped == null) {
                end.complete(result);
              } else {
                ended(wrapped.getCause() == null ? wrapped : wrapped.getCause());
              }
              timeline.wake();
            });
  }

  void add(Event event) {
    events.add(event);
  }

  SteppedActor actorOf(Actor actor) {
    AttemptId attempt = actor.attempt();
    return actor.isDriver() || attempt == null ? driver : attempt(attempt.toString());
  }

  /**
   * Reports a failure that the script did not cause, in place of the failed expectation after it.
   */
  private void ended(Throwable error) {
    if (error instanceof WriteException known && !isReleased()) {
      timeline.end(known);
    } else if (!(error instanceof JobFailedException)) {
      timeline.end(
          new WriteException(Condition.INTERNAL_ERROR, "The lesson's job failed: " + error, error));
    }
    end.completeExceptionally(error);
  }

  /** Also releases attempts that start later. */
  private synchronized void releaseAll() {
    released = true;
    driver.release();
    attempts.values().forEach(SteppedActor::release);
  }

  private synchronized boolean isReleased() {
    return released;
  }

  private Stream<Call> calls(Step step, String attempt) {
    return calls(step).filter(call -> attempt.equals(String.valueOf(call.actor().attempt())));
  }

  private boolean hasEnded() {
    return end.isDone();
  }

  private boolean hasEnded(String attempt) {
    return Stream.of(Step.TASK_SUCCEEDED, Step.TASK_FAILED)
        .anyMatch(step -> calls(step, attempt).findAny().isPresent());
  }
}
