package dev.writepath.driver.scheduler;

import dev.writepath.job.Condition;

/**
 * Why an attempt, a job or the start of an executor failed.
 *
 * @param stackTrace as the executor printed it, or empty
 */
public record Failure(Condition condition, String message, String stackTrace) {
  public Failure(Condition condition, String message) {
    this(condition, message, "");
  }
}
