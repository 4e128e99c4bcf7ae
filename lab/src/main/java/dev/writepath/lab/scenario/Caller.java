package dev.writepath.lab.scenario;

import dev.writepath.event.Actor;
import dev.writepath.job.AttemptId;

/** Whose calls a rule is about, within a scenario's first job. */
enum Caller {
  DRIVER,
  /** The first attempt of task 1. Task 0 has committed by the time it starts. */
  FIRST_ATTEMPT,
  SECOND_ATTEMPT,
  /** Each attempt of task 1. */
  EVERY_ATTEMPT;

  /** Whether this is the actor of a call, or the attempt that a driver's event is about. */
  boolean includes(Actor actor) {
    AttemptId attempt = actor.attempt();
    if (attempt == null) {
      return this == DRIVER;
    }
    return attempt.partition() == 1
        && switch (this) {
          case DRIVER -> false;
          case FIRST_ATTEMPT -> attempt.number() == 0;
          case SECOND_ATTEMPT -> attempt.number() == 1;
          case EVERY_ATTEMPT -> true;
        };
  }
}
