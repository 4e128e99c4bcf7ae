package dev.writepath.demo;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A lesson. {@link #all} has them in the order in which they build on each other. */
public final class Lesson {
  /** Plays a lesson, and returns its moral. */
  @FunctionalInterface
  interface Script {
    String play(LessonContext context) throws IOException, InterruptedException;
  }

  private final String id;
  private final String title;
  private final String intro;
  private final Script script;

  Lesson(String id, String title, String intro, Script script) {
    this.id = id;
    this.title = title;
    this.intro = intro;
    this.script = script;
  }

  public static List<Lesson> all() {
    return List.of(
        PlainWrite.LESSON,
        Retry.LESSON,
        SpeculationLesson.LESSON,
        Algorithms.LESSON,
        FailedOverwrite.LESSON,
        DynamicOverwrite.LESSON,
        StreamingLog.LESSON,
        Conflict.LESSON);
  }

  /**
   * The lesson of that id or number.
   *
   * @throws WriteException if there is none
   */
  public static Lesson named(String name) {
    return all().stream()
        .filter(one -> one.id.equalsIgnoreCase(name) || name.equals(Integer.toString(one.number())))
        .findAny()
        .orElseThrow(
            () ->
                Condition.INVALID_ARGUMENT.error(
                    "There is no lesson '%s'. The lessons are %s; 'all' plays them in order.",
                    name, all().stream().map(Lesson::id).collect(Collectors.joining(", "))));
  }

  public String id() {
    return id;
  }

  public String title() {
    return title;
  }

  /** The question that the lesson answers. */
  public String intro() {
    return intro;
  }

  /** Counts from 1. */
  public int number() {
    return all().indexOf(this) + 1;
  }

  public Optional<Lesson> next() {
    return all().stream().skip(number()).findFirst();
  }

  Script script() {
    return script;
  }
}
