package dev.writepath.lab.verdict;

import dev.writepath.job.JobFailedException;
import dev.writepath.job.WriteResult;

/** What the caller of a job was told. */
public enum JobOutcome {
  COMMITTED("reported success"),
  FAILED("reported failure"),
  UNKNOWN("reported an unknown outcome"),
  /** Its driver died, so the caller was told nothing. */
  DIED("died");

  private final String words;

  JobOutcome(String words) {
    this.words = words;
  }

  /** The outcome of a job that began and did not commit. */
  public static JobOutcome of(JobFailedException failure) {
    return failure.result().status() == WriteResult.Status.UNKNOWN ? UNKNOWN : FAILED;
  }

  String words() {
    return words;
  }
}
