package dev.writepath.lab.process;

import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The events of one trial, in the order in which the lab saw them. Threads wait here for more. */
public final class Timeline {
  /** If no event comes for this long, the protocol is taken to hang. */
  private static final Duration STALL_TIMEOUT = Duration.ofMinutes(5);

  private final List<Event> events = new ArrayList<>();
  private long lastEventNanos = System.nanoTime();
  private @Nullable WriteException failure;

  synchronized void add(Event event) {
    events.add(event);
    wake();
  }

  /** Has waiting threads look at their conditions again. */
  public synchronized void wake() {
    lastEventNanos = System.nanoTime();
    notifyAll();
  }

  /** Has every wait, present and future, throw {@code reason}. */
  public synchronized void end(WriteException reason) {
    if (failure == null) {
      failure = reason;
    }
    notifyAll();
  }

  public synchronized List<Event> events() {
    return List.copyOf(events);
  }

  /** The calls that have returned. */
  public Stream<Call> returned() {
    return events().stream()
        .filter(event -> event.phase() == Event.Phase.RETURNED)
        .map(Event::call);
  }

  public synchronized boolean has(Predicate<Event> kind) {
    return events.stream().anyMatch(kind);
  }

  /** Waits for a condition. Time running out is an error, and never leads to a verdict. */
  public synchronized void await(BooleanSupplier condition) throws InterruptedException {
    while (failure == null && !condition.getAsBoolean()) {
      long left = STALL_TIMEOUT.toNanos() - (System.nanoTime() - lastEventNanos);
      if (left > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } else {
        end(stalled());
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Waits for a result, and throws the {@link WriteException} that it failed with, if any. */
  public <T> T await(CompletableFuture<T> result) throws InterruptedException {
    CompletableFuture<?> unused = result.whenComplete((value, error) -> wake());
    await(result::isDone);
    try {
      return result.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof WriteException known ? known : e;
    }
  }

  private WriteException stalled() {
    String last = events.isEmpty() ? "the start" : events.get(events.size() - 1).step().label();
    return Condition.INTERNAL_ERROR.error(
        "Nothing has happened for %d minutes, since %s. Check whether the protocol waits for a process that the scenario holds.",
        STALL_TIMEOUT.toMinutes(), last);
  }
}
