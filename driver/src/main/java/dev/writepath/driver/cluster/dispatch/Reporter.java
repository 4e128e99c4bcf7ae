package dev.writepath.driver.cluster.dispatch;

import dev.writepath.driver.cluster.ExecutorInfo;
import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.AttemptId;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Tells the cluster's listener what happened. Belongs to the event loop. */
final class Reporter {
  private final Consumer<Event> listener;
  private final Map<String, Long> pids = new HashMap<>();

  Reporter(Consumer<Event> listener) {
    this.listener = listener;
  }

  void registered(ExecutorInfo executor, int slots) {
    pids.put(executor.id(), executor.pid());
    report(
        Actor.driver(""),
        Step.EXECUTOR_REGISTERED,
        executor.id(),
        Map.of("slots", Integer.toString(slots)));
  }

  void lost(String executor, String reason) {
    report(Actor.driver(""), Step.EXECUTOR_LOST, executor, Map.of("reason", reason));
    pids.remove(executor);
  }

  void refused(String who, String why) {
    tell(Step.WARNING, "An executor %s was refused: %s.".formatted(who, why));
  }

  void note(String message) {
    tell(Step.NOTE, message);
  }

  private void tell(Step notice, String message) {
    pass(Event.of(Actor.driver(""), notice, Map.of(Call.MESSAGE, message)));
  }

  void about(
      RunningJob job, AttemptId attempt, Step step, String executor, Map<String, String> details) {
    report(new Actor(Actor.DRIVER, job.spec.getUuid(), attempt), step, executor, details);
  }

  void progressOf(RunningJob job) {
    job.progress
        .poll()
        .ifPresent(
            totals -> pass(Event.of(Actor.driver(job.spec.getUuid()), Step.PROGRESS, totals)));
  }

  /** A listener's failure must not change how a write ends. */
  void pass(Event event) {
    try {
      listener.accept(event);
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Reporter.class)
          .warn("A listener failed on {}.", event.step().label(), e);
    }
  }

  private void report(Actor actor, Step step, String executor, Map<String, String> details) {
    Map<String, String> arguments = new TreeMap<>(details);
    arguments.put("executor", executor);
    Long pid = pids.get(executor);
    if (pid != null) {
      arguments.put("pid", pid.toString());
    }
    pass(Event.of(actor, step, Collections.unmodifiableMap(arguments)));
  }
}
