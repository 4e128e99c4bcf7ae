package dev.writepath.lab.scenario;

import static java.util.Objects.requireNonNull;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import dev.writepath.lab.process.HeldCall;
import dev.writepath.lab.process.Supervisor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;

/** Takes each call of a trial through the scenario's rules, and records it. */
final class Director implements Supervisor {
  private record Strike(Scenario.Rule rule, Actor actor) {}

  private final Trial trial;
  private final List<Scenario.Rule> rules;
  private final Timeline timeline;
  private final String output;
  private final Set<Strike> struck = ConcurrentHashMap.newKeySet();
  private final Map<Actor, Lock> storeTurns = new ConcurrentHashMap<>();
  private final AtomicReference<String> firstJob = new AtomicReference<>("");

  Director(Trial trial, List<Scenario.Rule> rules, Timeline timeline, String output) {
    this.trial = trial;
    this.rules = rules;
    this.timeline = timeline;
    this.output = output;
  }

  @Override
  public void hear(Event event) {
    if (!isDead(event.call())) {
      trial.record(event);
    }
  }

  @Override
  public void supervise(HeldCall held) throws IOException, InterruptedException {
    Call call = held.call();
    firstJob.compareAndSet("", call.actor().job());
    try {
      if (call.step().layer() == Step.Layer.STORE) {
        takeInTurn(held);
      } else {
        take(held);
      }
    } catch (WriteException e) {
      timeline.end(e);
    } catch (RuntimeException e) {
      timeline.end(new WriteException(Condition.INTERNAL_ERROR, "The lab failed: " + e + ".", e));
    }
  }

  /** Committers move files in parallel, and "the first rename" has to mean exactly one. */
  private void takeInTurn(HeldCall held) throws IOException, InterruptedException {
    // A power cut's model of the disk has to see the calls of all processes in one order.
    Actor caller = trial.cutsPower() ? Actor.driver("") : held.call().actor();
    Lock turn = storeTurns.computeIfAbsent(caller, actor -> new ReentrantLock());
    turn.lockInterruptibly();
    try {
      take(held);
    } finally {
      turn.unlock();
    }
  }

  private void take(HeldCall held) throws IOException, InterruptedException {
    Call call = held.call();
    if (isDead(call)) {
      held.fail();
      return;
    }
    if (call.step() == Step.RUN_TASK) {
      awaitEarlierTasks(call.actor());
    }
    if (call.step().layer() != Step.Layer.STORE) {
      record(call, Event.Phase.BEGAN, "");
    }
    Optional<String> otherInput = trial.otherInputFor(call);
    if (strike(call, false)) {
      record(call, Event.Phase.THREW, "The lab kept the call from being made.");
      held.fail();
    } else if (call.step() == Step.CAN_COMMIT && trial.isGivenUp(call.actor())) {
      // The answer that its driver would give, if it could be reached.
      record(call, Event.Phase.RETURNED, "false");
      held.deny();
    } else if (otherInput.isPresent()) {
      record(call, Event.Phase.RETURNED, "");
      held.openOther(otherInput.get());
    } else {
      Event end = held.make();
      trial.record(end);
      boolean tookEffect = end.phase() == Event.Phase.RETURNED && !end.detail().equals("false");
      if (tookEffect && strike(call, true)) {
        held.fail();
      } else {
        held.release();
      }
    }
  }

  /** Applies the rules that fire at a point, and says whether the caller is stopped there. */
  private boolean strike(Call call, boolean isAfter) throws InterruptedException {
    Actor actor = call.actor();
    if (!isFirstJob(call)) {
      return false;
    }
    Point point = new Point(call, isAfter, finishedBy(actor), output);
    for (Scenario.Rule rule : rules) {
      if (rule.side().includes(actor)
          && rule.trigger().firesAt(point)
          && struck.add(new Strike(rule, actor))) {
        try {
          for (Fault fault : rule.faults()) {
            fault.strike(trial, point);
          }
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return trial.stops(point);
  }

  /** Runs a job's tasks one after another, although there are slots for two. */
  private void awaitEarlierTasks(Actor actor) throws InterruptedException {
    int earlier = requireNonNull(actor.attempt()).partition();
    Predicate<Event> taskCommit =
        event ->
            event.step() == Step.ON_TASK_COMMIT
                && event.phase() == Event.Phase.RETURNED
                && event.call().actor().job().equals(actor.job());
    timeline.await(() -> timeline.count(taskCommit) >= earlier || trial.wasKilled(actor));
  }

  private List<Call> finishedBy(Actor actor) {
    return timeline.events().stream()
        .filter(event -> event.phase() == Event.Phase.RETURNED)
        .map(Event::call)
        .filter(call -> call.actor().equals(actor))
        .toList();
  }

  private boolean isFirstJob(Call call) {
    return call.actor().job().equals(firstJob.get());
  }

  /** A job's processes cannot be killed in one instant, and the last must not act meanwhile. */
  private boolean isDead(Call call) {
    return trial.isJobKilled() && isFirstJob(call);
  }

  private void record(Call call, Event.Phase phase, String detail) {
    trial.record(new Event(call, phase, Event.nowMicros(), 0, detail));
  }
}
