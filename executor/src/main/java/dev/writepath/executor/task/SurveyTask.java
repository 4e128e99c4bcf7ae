package dev.writepath.executor.task;

import dev.writepath.format.BadRow;
import dev.writepath.format.TypeSurvey;
import dev.writepath.job.TaskContext;
import dev.writepath.proto.SurveySpec;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import java.io.IOException;
import java.util.Optional;

/** Reads a task's splits to learn their columns' types, and writes nothing. */
record SurveyTask(PreparedJob job, SurveySpec spec) implements TaskRunner {
  @Override
  public TaskOutput run(TaskSpec task, TaskContext context) throws IOException {
    TypeSurvey survey = job.newSurvey(spec);
    Optional<BadRow.Sink> badRows = BadRow.ignoredIf(spec.getSkipsBadRows());
    TaskInput.Opener opener = split -> survey.read(split, job.formatContext(split, badRows));
    try (TaskInput input =
        new TaskInput(
            PreparedJob.splitsOf(task),
            opener,
            Optional.empty(),
            Optional.of(survey),
            job.conf(),
            context)) {
      long rows = input.drain();
      return input.describe().setRows(rows).build();
    }
  }
}
