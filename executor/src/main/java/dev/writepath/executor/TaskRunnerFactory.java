package dev.writepath.executor;

import dev.writepath.executor.task.TaskRunner;
import dev.writepath.proto.JobSpec;
import java.io.IOException;

/** Makes what runs a job's attempts, once for each job on each executor. */
@FunctionalInterface
public interface TaskRunnerFactory {
  /** If this throws, the attempt that needed the runner fails, and the next one tries again. */
  TaskRunner prepare(JobSpec job) throws IOException;
}
