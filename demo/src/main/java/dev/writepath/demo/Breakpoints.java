package dev.writepath.demo;

import static dev.writepath.event.Step.COMMIT_JOB;
import static dev.writepath.event.Step.COMMIT_TASK;
import static dev.writepath.event.Step.CREATE;
import static dev.writepath.event.Step.RUN_TASK;
import static dev.writepath.event.Step.SETUP_JOB;

import dev.writepath.lab.process.Trigger;

/** The points at which several lessons stop. */
final class Breakpoints {
  static final Trigger JOB_SET_UP = Trigger.endOf(SETUP_JOB);
  static final Trigger ABOUT_TO_WRITE = Trigger.before(point -> point.is(CREATE), RUN_TASK);
  static final Trigger FILES_WRITTEN = Trigger.startOf(COMMIT_TASK);
  static final Trigger TASKS_DONE = Trigger.startOf(COMMIT_JOB);

  private Breakpoints() {}
}
