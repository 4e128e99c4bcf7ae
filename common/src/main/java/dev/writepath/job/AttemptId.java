package dev.writepath.job;

/**
 * One run of one task.
 *
 * @param stage the job's number within its session, which Spark calls the stage id
 * @param partition the task's number within its job
 * @param number how many attempts of this task came before
 * @param taskId a number that no other attempt in the session has; SQL writes end Hadoop's attempt
 *     id with it
 */
public record AttemptId(int stage, int partition, int number, long taskId) {
  /** Spells the attempt as Spark's logs do: {@code 1.2} is the third attempt of partition 1. */
  @Override
  public String toString() {
    return partition + "." + number;
  }
}
