package dev.writepath.event;

import dev.writepath.job.AttemptId;
import org.jspecify.annotations.Nullable;

/**
 * Who makes a call.
 *
 * @param process {@link #DRIVER}, or an executor's id
 * @param job the job's UUID, or empty for what belongs to no job
 * @param attempt the attempt that makes the call or, on the driver, that the call is about
 */
public record Actor(String process, String job, @Nullable AttemptId attempt) {
  public static final String DRIVER = "driver";

  public static Actor driver(String job) {
    return new Actor(DRIVER, job, null);
  }

  public boolean isDriver() {
    return process.equals(DRIVER);
  }
}
