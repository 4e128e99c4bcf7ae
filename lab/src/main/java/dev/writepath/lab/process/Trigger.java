package dev.writepath.lab.process;

import dev.writepath.event.Step;
import java.util.function.Predicate;

/**
 * The first point of some kind within a step. If a protocol finishes the step without passing such
 * a point, the trigger fires there, so that every protocol meets the fault.
 */
public record Trigger(Step step, Predicate<Point> kind) {
  public static Trigger startOf(Step step) {
    return new Trigger(step, point -> point.is(step));
  }

  public static Trigger endOf(Step step) {
    return new Trigger(step, point -> false);
  }

  public static Trigger before(Predicate<Point> call, Step step) {
    return new Trigger(
        step, point -> !point.isAfter() && isStoreCallIn(step, point) && call.test(point));
  }

  public static Trigger after(Predicate<Point> call, Step step) {
    return new Trigger(
        step, point -> point.isAfter() && isStoreCallIn(step, point) && call.test(point));
  }

  public boolean firesAt(Point point) {
    return kind.test(point) || (point.isAfter() && point.is(stepAt(point, step)));
  }

  /** In a transaction the job commit only collects files, and a later step does its work. */
  private static Step stepAt(Point point, Step step) {
    return step == Step.COMMIT_JOB && point.follows(1, Step.BEGIN_TRANSACTION)
        ? Step.COMMIT_TRANSACTION
        : step;
  }

  /**
   * An attempt writes its data files outside any protocol step, so those calls count as runTask.
   */
  private static boolean isStoreCallIn(Step step, Point point) {
    return point.call().step().layer() == Step.Layer.STORE
        && point.call().within() == (step == Step.RUN_TASK ? null : stepAt(point, step));
  }
}
