package dev.writepath.driver.write;

import dev.writepath.driver.session.SessionState;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;

/** Picks the flow for a request. */
public final class Writes {
  private Writes() {}

  public static WriteResult run(SessionState session, WriteRequest request) {
    WriteJob job = new WriteJob(session, request.settings());
    return job.run(new InsertIntoHadoopFsRelationCommand(job, request));
  }
}
