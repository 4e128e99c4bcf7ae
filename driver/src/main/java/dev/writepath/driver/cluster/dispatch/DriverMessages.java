package dev.writepath.driver.cluster.dispatch;

import dev.writepath.driver.scheduler.Failure;
import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.proto.CallEvent;
import dev.writepath.proto.TaskAttempt;
import dev.writepath.proto.TaskFailure;

/** Translates between the wire's messages and the driver's own types. */
final class DriverMessages {
  private DriverMessages() {}

  static TaskAttempt encode(AttemptId attempt) {
    return TaskAttempt.newBuilder()
        .setStage(attempt.stage())
        .setPartition(attempt.partition())
        .setNumber(attempt.number())
        .setTaskId(attempt.taskId())
        .build();
  }

  static AttemptId decode(TaskAttempt attempt) {
    return new AttemptId(
        attempt.getStage(), attempt.getPartition(), attempt.getNumber(), attempt.getTaskId());
  }

  static Failure decode(TaskFailure failure) {
    return new Failure(
        Condition.valueOf(failure.getCondition()), failure.getMessage(), failure.getStackTrace());
  }

  static Event decode(String executor, CallEvent event) {
    Call call =
        new Call(
            new Actor(
                executor, event.getJob(), event.hasAttempt() ? decode(event.getAttempt()) : null),
            Step.valueOf(event.getStep()),
            event.hasWithin() ? Step.valueOf(event.getWithin()) : null,
            event.getArgumentsMap());
    return new Event(
        call,
        Event.Phase.valueOf(event.getPhase()),
        event.getEpochMicros(),
        event.getNanos(),
        event.getDetail());
  }
}
