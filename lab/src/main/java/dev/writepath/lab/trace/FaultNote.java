package dev.writepath.lab.trace;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import java.util.Map;
import java.util.Optional;

/**
 * An event that records a fault that the lab injected.
 *
 * @param struck the driver or attempt that the fault hit
 * @param killsDriver whether the fault killed a driver and its tasks
 * @param changesFiles whether the lab has changed the output, in a way that no store call shows
 */
public record FaultNote(String sentence, Actor struck, boolean killsDriver, boolean changesFiles) {
  private static final String JOB = "job";
  private static final String KILLS_DRIVER = "killsDriver";
  private static final String CHANGES_FILES = "changesFiles";

  public FaultNote(String sentence, Actor struck) {
    this(sentence, struck, false, false);
  }

  /** The note that a call carries, if any. Unlike a job's own notes, these belong to no job. */
  public static Optional<FaultNote> in(Call call) {
    if (call.step() != Step.NOTE || !call.actor().equals(Actor.driver(""))) {
      return Optional.empty();
    }
    String process = call.arguments().getOrDefault(Call.STRUCK, Actor.DRIVER);
    return Optional.of(
        new FaultNote(
            call.argument(Call.MESSAGE),
            new Actor(process, call.argument(JOB), null),
            Boolean.parseBoolean(call.argument(KILLS_DRIVER)),
            Boolean.parseBoolean(call.argument(CHANGES_FILES))));
  }

  public Event toEvent() {
    return Event.of(
        Actor.driver(""),
        Step.NOTE,
        Map.of(
            Call.MESSAGE,
            sentence,
            Call.STRUCK,
            struck.process(),
            JOB,
            struck.job(),
            KILLS_DRIVER,
            Boolean.toString(killsDriver),
            CHANGES_FILES,
            Boolean.toString(changesFiles)));
  }
}
