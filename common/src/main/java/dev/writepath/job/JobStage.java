package dev.writepath.job;

/** How far a job has come, and so what it leaves if its process ends. */
public enum JobStage {
  PLANNING,
  WRITING,
  COMMITTING
}
