package dev.writepath.executor.task;

import dev.writepath.job.TaskContext;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import java.io.IOException;

/** Runs the attempts of one job on one executor, several at once. */
public interface TaskRunner {
  /** Runs one attempt, from {@code setupTask} to {@code commitTask} or {@code abortTask}. */
  TaskOutput run(TaskSpec task, TaskContext context) throws IOException;
}
