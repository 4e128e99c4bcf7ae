package dev.writepath.lab.report;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.lab.trace.Observation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts each of the driver's decisions before what it caused.
 *
 * <p>A session's listener hears them in that order already. The fault lab does not: a decision and
 * the call that follows from it reach it on different threads.
 */
final class CausalOrder {
  /** Something that one event brings about and others wait for. */
  private record Fact(Step step, String job, @Nullable Object about) {}

  private CausalOrder() {}

  static List<Observation> of(List<Observation> heard) {
    Map<Fact, Integer> causes = new HashMap<>();
    Map<String, Integer> successes = new HashMap<>();
    for (int i = 0; i < heard.size(); i++) {
      Call call = heard.get(i).event().call();
      Actor actor = call.actor();
      switch (call.step()) {
        case LAUNCH_TASK -> causes.put(new Fact(Step.LAUNCH_TASK, actor.job(), actor.attempt()), i);
        case GRANT_COMMIT, DENY_COMMIT ->
            causes.putIfAbsent(new Fact(Step.GRANT_COMMIT, actor.job(), actor.attempt()), i);
        case TASK_SUCCEEDED -> causes.put(nth(successes, actor), i);
        default -> {}
      }
    }
    List<Observation> ordered = new ArrayList<>();
    Map<String, Integer> taskCommits = new HashMap<>();
    BitSet taken = new BitSet();
    for (int i = 0; i < heard.size(); i++) {
      int cause = causes.getOrDefault(causeOf(heard.get(i).event(), taskCommits), -1);
      // The driver's decisions are in order among themselves, so move the earlier ones too.
      for (int early = i + 1; early <= cause; early++) {
        if (isDecision(heard.get(early).event()) && !taken.get(early)) {
          taken.set(early);
          ordered.add(heard.get(early));
        }
      }
      if (!taken.get(i)) {
        ordered.add(heard.get(i));
      }
    }
    return ordered;
  }

  private static @Nullable Fact causeOf(Event event, Map<String, Integer> taskCommits) {
    Actor actor = event.call().actor();
    boolean began = event.phase() == Event.Phase.BEGAN;
    if (event.step() == Step.CAN_COMMIT && !began) {
      return new Fact(Step.GRANT_COMMIT, actor.job(), actor.attempt());
    }
    if (event.step() == Step.ON_TASK_COMMIT && began) {
      return nth(taskCommits, actor);
    }
    return actor.isDriver() ? null : new Fact(Step.LAUNCH_TASK, actor.job(), actor.attempt());
  }

  private static Fact nth(Map<String, Integer> counts, Actor actor) {
    return new Fact(Step.TASK_SUCCEEDED, actor.job(), counts.merge(actor.job(), 1, Integer::sum));
  }

  private static boolean isDecision(Event event) {
    return event.call().actor().isDriver() && event.step().layer() == Step.Layer.CLUSTER;
  }
}
