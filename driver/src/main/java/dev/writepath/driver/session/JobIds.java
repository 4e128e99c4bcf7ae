package dev.writepath.driver.session;

import dev.writepath.commit.hadoop.HadoopIds;
import java.util.UUID;

/**
 * The names of one job.
 *
 * @param uuid the id that the protocol is constructed with, and that file names carry
 * @param trackerId the first part of the Hadoop ids of the job's attempts
 * @param stage the job's number within its session
 */
public record JobIds(String uuid, String trackerId, int stage) {
  static JobIds next(SessionState session) {
    return new JobIds(UUID.randomUUID().toString(), HadoopIds.newTrackerId(), session.nextStage());
  }
}
