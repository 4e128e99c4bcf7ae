package dev.writepath.driver.write;

import dev.writepath.driver.session.Flow;
import dev.writepath.driver.session.SessionState;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.job.Condition;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import java.util.Locale;
import java.util.function.Function;

/** Picks the flow for a request that writes to a folder. */
public final class Writes {
  /** Each lost try is another job's progress, and a folder changes its shape only so often. */
  private static final int MOST_TRIES = 10;

  private Writes() {}

  /** Runs the write, and again from the start if another job changed its folder meanwhile. */
  public static WriteResult run(SessionState session, WriteRequest request) {
    for (int tries = 1; ; tries++) {
      try {
        return runOnce(session, request);
      } catch (JobFailedException e) {
        if (tries == MOST_TRIES || !(e.getCause() instanceof FolderChangedException)) {
          throw e;
        }
      }
    }
  }

  private static WriteResult runOnce(SessionState session, WriteRequest request) {
    Function<WriteJob, Flow> flow =
        job ->
            switch (request.api()) {
              case SQL -> new InsertIntoHadoopFsRelationCommand(job, request);
              case V2 -> new FileBatchWrite(job, request);
              case MAPREDUCE, MAPRED -> new SparkHadoopWriter(job, request);
            };
    boolean hasPreflight =
        request.api() == WriteRequest.Api.SQL || request.api() == WriteRequest.Api.V2;
    Condition.UNSUPPORTED_FEATURE.throwIf(
        !hasPreflight && request.batchId().isPresent(),
        "Hadoop's committers cannot record a batch id. Use --api sql, or leave out --batch-id.");
    // A dry run has no tasks to check a sample, and only the preflight learns if one is safe.
    return WriteJob.run(session, request.settings(), hasPreflight && !request.isDryRun(), flow);
  }

  /** Refuses what only the SQL flow can lay out. */
  static void requireFlatLayout(WriteRequest request) {
    if (!request.partitionBy().isEmpty()
        || !request.partitionLocations().isEmpty()
        || request.buckets().isPresent()
        || !request.sortBy().isEmpty()
        || request.targetFileSize().isPresent()) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          "--api %s has no partitions, buckets, sorting or target file size. Leave them out, or use --api sql.",
          request.api().name().toLowerCase(Locale.ROOT));
    }
  }
}
