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

/** The text of one run. The listener gets it at once, and the page shows it at the same step. */
final class Narration {
  private final Path output;
  private final LessonListener listener;
  private final List<LessonStep> lessonSteps = new ArrayList<>();
  private final Map<Integer, String> texts = new HashMap<>();
  private FolderState shown = FolderState.NOTHING;
  private int stepsTold;
  private @Nullable Integer wrongAt;

  Narration(Path output, LessonListener listener) {
    this.output = output;
    this.listener = listener;
  }

  void startFrom(FolderState first) {
    shown = first;
  }

  /** Describes what {@code run} has done since the last call. */
  void explain(String heading, String text, Run run, FolderState now) throws InterruptedException {
    int last = lastStep(run, Narration::isNarrated);
    LessonStep lessonStep =
        new LessonStep(
            heading,
            text,
            output,
            TreeText.of(output.getFileName().toString(), shown, now),
            storeCalls(run.steps().subList(stepsTold, last + 1)),
            now.seen());
    lessonSteps.add(lessonStep);
    texts.put(last, text);
    shown = now;
    stepsTold = last + 1;
    listener.step(lessonStep);
  }

  void markWrongStep(Run run) {
    wrongAt = lastStep(run, step -> step.reader() != null);
  }

  List<LessonStep> lessonSteps() {
    return List.copyOf(lessonSteps);
  }

  /** The finished run, with each text at its step. */
  Run addTo(Run run) {
    List<RunStep> steps = new ArrayList<>(run.steps());
    texts.forEach((index, text) -> steps.set(index, steps.get(index).saying(text)));
    return run.withSteps(steps).judged(null, null, null, wrongAt);
  }

  /** Leaves out steps whose order varies between runs, and store calls that changed nothing. */
  private static boolean isNarrated(RunStep step) {
    return !List.of("Register", "LaunchTask", "found").contains(step.name())
        && !(step.kind().equals("store") && step.details().containsKey("returns"));
  }

  private static int lastStep(Run run, Predicate<RunStep> kind) {
    for (int i = run.steps().size() - 1; i >= 0; i--) {
      if (kind.test(run.steps().get(i))) {
        return i;
      }
    }
    throw LessonRun.unexpected("a step to tell of");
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
