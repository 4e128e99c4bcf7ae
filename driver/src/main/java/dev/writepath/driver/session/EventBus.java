package dev.writepath.driver.session;

import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.job.Secrets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands events from any thread to the listeners, one event at a time. */
final class EventBus implements Consumer<Event> {
  private static final Logger LOG = LoggerFactory.getLogger(EventBus.class);

  private final List<Consumer<Event>> listeners = new CopyOnWriteArrayList<>();

  private final boolean redacts;

  EventBus() {
    this(true);
  }

  /**
   * @param redacts false if every listener is another bus
   */
  EventBus(boolean redacts) {
    this.redacts = redacts;
  }

  void subscribe(Consumer<Event> listener) {
    listeners.add(listener);
  }

  void unsubscribe(Consumer<Event> listener) {
    listeners.remove(listener);
  }

  @Override
  public synchronized void accept(Event given) {
    Event event = redacts ? withoutSecrets(given) : given;
    for (Consumer<Event> listener : listeners) {
      try {
        listener.accept(event);
      } catch (RuntimeException e) {
        // A listener must not be able to fail a commit.
        LOG.warn("A listener failed on the event {}", event.step().label(), e);
      }
    }
  }

  /** A failure or a commit message can quote anything. */
  private static Event withoutSecrets(Event event) {
    Call call = event.call();
    Map<String, String> arguments = new LinkedHashMap<>(call.arguments());
    arguments.replaceAll((name, value) -> Secrets.redact(value));
    return new Event(
        new Call(call.actor(), call.step(), call.within(), Collections.unmodifiableMap(arguments)),
        event.phase(),
        event.epochMicros(),
        event.nanos(),
        Secrets.redact(event.detail()));
  }
}
