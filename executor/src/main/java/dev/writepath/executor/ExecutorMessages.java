package dev.writepath.executor;

import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.WriteException;
import dev.writepath.proto.CallEvent;
import dev.writepath.proto.TaskAttempt;
import dev.writepath.proto.TaskFailure;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Translates between the executor's own types and the wire's messages. */
public final class ExecutorMessages {

  private ExecutorMessages() {}

  static AttemptId decode(TaskAttempt attempt) {
    return new AttemptId(
        attempt.getStage(), attempt.getPartition(), attempt.getNumber(), attempt.getTaskId());
  }

  static TaskAttempt encode(AttemptId attempt) {
    return TaskAttempt.newBuilder()
        .setStage(attempt.stage())
        .setPartition(attempt.partition())
        .setNumber(attempt.number())
        .setTaskId(attempt.taskId())
        .build();
  }

  public static CallEvent encode(Event event) {
    Call call = event.call();
    CallEvent.Builder message =
        CallEvent.newBuilder()
            .setJob(call.actor().job())
            .setStep(call.step().name())
            .putAllArguments(call.arguments())
            .setPhase(event.phase().name())
            .setEpochMicros(event.epochMicros())
            .setNanos(event.nanos())
            .setDetail(event.detail());
    if (call.actor().attempt() != null) {
      message.setAttempt(encode(call.actor().attempt()));
    }
    if (call.within() != null) {
      message.setWithin(call.within().name());
    }
    return message.build();
  }

  static TaskFailure encode(AttemptId attempt, Throwable failure) {
    Optional<WriteException> named =
        failure instanceof WriteException
            ? Optional.empty()
            : Failures.ofTheMachine("The task failed", failure);
    Throwable error = named.isPresent() ? named.get() : failure;
    Condition condition =
        error instanceof WriteException known ? known.condition() : Condition.TASK_FAILED;
    return TaskFailure.newBuilder()
        .setAttempt(encode(attempt))
        .setCondition(condition.name())
        .setMessage(explain(error))
        .setStackTrace(ExceptionUtils.getStackTrace(error))
        .build();
  }

  private static String explain(Throwable error) {
    OutOfMemoryError outOfMemory = ExceptionUtils.throwableOfType(error, OutOfMemoryError.class);
    if (outOfMemory != null) {
      return "The executor ran out of memory (%s). Raise --executor-memory or lower --cores."
          .formatted(outOfMemory.getMessage());
    }
    String text = error instanceof WriteException known ? known.getMessage() : error.toString();
    return error instanceof WriteException || text.endsWith(".") ? text : text + ".";
  }
}
