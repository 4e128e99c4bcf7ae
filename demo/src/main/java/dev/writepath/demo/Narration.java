package dev.writepath.demo;

import dev.writepath.event.Step;
import dev.writepath.lab.report.Run;
import dev.writepath.lab.report.RunStep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What is said of one run: to the audience at once, and later on the page, at the same step. */
final class Narration {
  private final Path output;
  private final Audience audience;
  private final List<Scene> scenes = new ArrayList<>();
  private final Map<Integer, String> sayings = new HashMap<>();
  private Look shown = Look.NOTHING;
  private int stepsTold;
  private @Nullable Integer wrongAt;

  Narration(Path output, Audience audience) {
    this.output = output;
    this.audience = audience;
  }

  void startFrom(Look first) {
    shown = first;
  }

  /** Tells of the steps that {@code run} has taken since the last scene. */
  void tell(String heading, String text, Run run, Look now) throws InterruptedException {
    int last = lastStep(run, Narration::isWorthTelling);
    Scene scene =
        new Scene(
            heading,
            text,
            output,
            TreeText.of(output.getFileName().toString(), shown, now),
            storeCalls(run.steps().subList(stepsTold, last + 1)),
            now.seen());
    scenes.add(scene);
    sayings.put(last, text);
    shown = now;
    stepsTold = last + 1;
    audience.scene(scene);
  }

  void blame(Run run) {
    wrongAt = lastStep(run, step -> step.reader() != null);
  }

  List<Scene> scenes() {
    return List.copyOf(scenes);
  }

  /** The finished run, with each scene's words at its step. */
  Run addTo(Run run) {
    List<RunStep> steps = new ArrayList<>(run.steps());
    sayings.forEach((index, text) -> steps.set(index, steps.get(index).saying(text)));
    return run.withSteps(steps).judged(null, null, null, wrongAt);
  }

  /** Executors join and get tasks whenever they are ready, and some calls find nothing to do. */
  private static boolean isWorthTelling(RunStep step) {
    return !List.of("Register", "LaunchTask", "found").contains(step.name())
        && !(step.kind().equals("store") && step.details().containsKey("returns"));
  }

  private static int lastStep(Run run, Predicate<RunStep> kind) {
    for (int i = run.steps().size() - 1; i >= 0; i--) {
      if (kind.test(run.steps().get(i))) {
        return i;
      }
    }
    throw Take.surprise("a step to tell of");
  }

  /** Counts the calls that changed the folder, or what a reader sees. */
  private static List<String> storeCalls(List<RunStep> steps) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (RunStep step : steps) {
      if (step.kind().equals("store")
          && !step.name().equals(Step.CLOSE_FILE.label())
          && (!step.changes().isEmpty() || step.reader() != null)) {
        counts.merge(step.name(), 1, Integer::sum);
      }
    }
    return counts.entrySet().stream().map(call -> call.getValue() + " " + call.getKey()).toList();
  }
}
