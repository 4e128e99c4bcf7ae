package dev.writepath.lab.verdict;

import dev.writepath.event.Event;
import dev.writepath.job.Secrets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One protocol's verdict in one scenario.
 *
 * @param isolation what a reader could see while the jobs ran
 * @param why what happened and what a reader saw, in plain words
 * @param replay the command that runs this scenario alone
 * @param events the steps that the jobs took, where they were recorded
 * @param evidence what a report needs to show the run, where that was recorded
 */
public record Result(
    String scenario,
    String protocol,
    Verdict verdict,
    Isolation isolation,
    String why,
    String replay,
    List<Event> events,
    @Nullable Evidence evidence) {
  public Result {
    why = Secrets.redact(why);
    replay = Secrets.redact(replay);
    events = List.copyOf(events);
  }

  public Result withReplay(String command) {
    return new Result(scenario, protocol, verdict, isolation, why, command, events, evidence);
  }

  /** Leaves out the events, which would bury the rest in a failed assertion's message. */
  @Override
  public String toString() {
    return "%s under %s: %s, %s. %s Replay: %s"
        .formatted(scenario, protocol, verdict.label(), isolation.label(), why, replay);
  }
}
