package dev.writepath.event;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/**
 * A call that began or ended.
 *
 * <p>A listener on the driver gets events in an order that respects cause and effect. Their times
 * come from each process's own clock, and need not.
 *
 * @param epochMicros when the call began
 * @param nanos how long it took; zero until it has ended
 * @param detail what it returned or threw, as text; may be empty
 */
public record Event(Call call, Phase phase, long epochMicros, long nanos, String detail) {
  /** Store calls and things that take no time have no {@code BEGAN} event. */
  public enum Phase {
    BEGAN,
    RETURNED,
    THREW
  }

  /** Something that takes no time, and happens now. */
  public static Event of(Actor actor, Step step, Map<String, String> arguments) {
    return new Event(new Call(actor, step, null, arguments), Phase.RETURNED, nowMicros(), 0, "");
  }

  public Step step() {
    return call.step();
  }

  /** The clock that events are stamped by. */
  public static long nowMicros() {
    return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
  }
}
