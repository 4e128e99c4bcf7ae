package dev.writepath.lab.process;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.executor.ExecutorMessages;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.verdict.JobOutcome;
import dev.writepath.proto.CallEvent;
import dev.writepath.proto.DriverJob;
import dev.writepath.proto.JobEnd;
import dev.writepath.proto.ProcessEvent;
import dev.writepath.proto.TaskAttempt;
import java.util.Optional;
import java.util.TreeMap;

/** Converts to and from the messages of {@code lab.proto}. */
final class LabMessages {
  private LabMessages() {}

  static ProcessEvent encode(Event event) {
    return ProcessEvent.newBuilder()
        .setProcess(event.call().actor().process())
        .setEvent(ExecutorMessages.encode(event))
        .build();
  }

  /** The arguments are sorted by name, so that equal runs give equal records. */
  static Call callOf(ProcessEvent message) {
    CallEvent event = message.getEvent();
    TaskAttempt id = event.getAttempt();
    AttemptId attempt =
        new AttemptId(id.getStage(), id.getPartition(), id.getNumber(), id.getTaskId());
    return new Call(
        new Actor(message.getProcess(), event.getJob(), event.hasAttempt() ? attempt : null),
        Step.valueOf(event.getStep()),
        event.hasWithin() ? Step.valueOf(event.getWithin()) : null,
        new TreeMap<>(event.getArgumentsMap()));
  }

  static DriverJob encode(Settings session, WriteRequest request) {
    DriverJob.Builder job =
        DriverJob.newBuilder()
            .putAllSessionSettings(session.asMap())
            .addAllInputs(request.inputs())
            .putAllInputOptions(request.inputOptions().asMap())
            .setOutput(request.output())
            .setFormat(request.format())
            .setMode(request.mode().name())
            .addAllPartitionBy(request.partitionBy())
            .putAllOptions(request.options().asMap())
            .putAllSettings(request.settings().asMap());
    request.inputFormat().ifPresent(job::setInputFormat);
    request.schema().ifPresent(job::setSchema);
    request.protocol().ifPresent(job::setProtocol);
    request.targetFileSize().ifPresent(job::setTargetFileSize);
    return job.build();
  }

  static WriteRequest requestOf(DriverJob job) {
    WriteRequest.Builder request =
        WriteRequest.from(job.getInputsList())
            .format(job.getFormat())
            .mode(SaveMode.valueOf(job.getMode()))
            .partitionBy(job.getPartitionByList());
    if (job.hasInputFormat()) {
      request.inputFormat(job.getInputFormat());
    }
    if (job.hasSchema()) {
      request.schema(job.getSchema());
    }
    if (job.hasTargetFileSize()) {
      request.targetFileSize(job.getTargetFileSize());
    }
    if (job.hasProtocol()) {
      request.protocol(job.getProtocol());
    }
    job.getInputOptionsMap().forEach(request::inputOption);
    job.getOptionsMap().forEach(request::option);
    job.getSettingsMap().forEach(request::conf);
    return request.to(job.getOutput());
  }

  static JobEnd encode(JobReport report) {
    JobEnd.Builder end = JobEnd.newBuilder();
    report.outcome().ifPresent(outcome -> end.setOutcome(outcome.name()));
    report
        .error()
        .ifPresent(e -> end.setCondition(e.condition().name()).setMessage(e.getMessage()));
    return end.build();
  }

  static JobReport reportOf(JobEnd end) {
    return new JobReport(
        end.hasOutcome() ? Optional.of(JobOutcome.valueOf(end.getOutcome())) : Optional.empty(),
        end.hasCondition()
            ? Optional.of(
                new WriteException(Condition.valueOf(end.getCondition()), end.getMessage()))
            : Optional.empty());
  }
}
