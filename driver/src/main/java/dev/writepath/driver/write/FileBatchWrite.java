package dev.writepath.driver.write;

import static java.util.Objects.requireNonNull;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.driver.session.Flow;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult.Status;
import dev.writepath.proto.JobSpec;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A data source V2 write to a folder. Unlike {@link FileFormatWriter} it has no partitions or
 * buckets, and never calls {@code onTaskCommit}.
 */
final class FileBatchWrite implements Flow {
  private static final Logger LOG =
      LoggerFactory.getLogger("org.apache.spark.sql.execution.datasources.v2.FileBatchWrite");

  private final WriteJob job;
  private final WriteRequest request;
  private @Nullable FolderWrite admitted;

  FileBatchWrite(WriteJob job, WriteRequest request) {
    this.job = job;
    this.request = request;
  }

  @Override
  public Status run() throws IOException {
    Writes.requireFlatLayout(request);
    FolderWrite write = Preflight.admit(job, request).orElse(null);
    if (write == null) {
      return Status.SKIPPED;
    }
    admitted = write;
    return write.run(() -> runJob(write));
  }

  private void runJob(FolderWrite write) throws IOException {
    FileJob files = write.files();
    FileCommitProtocol protocol = write.protocol();
    protocol.setupJob(files.hadoop);
    try {
      // After setupJob, as in Spark. So the tasks get the format's committer and the driver does
      // not.
      files.configure();
      JobSpec.Builder spec = JobSpec.newBuilder().setBatchWrite(files.spec);
      write.commitJob(job.runTasks(spec, files.conf(), write.input(), message -> {}));
      LOG.info("Write Job {} committed.", job.ids().uuid());
    } catch (Throwable failure) {
      Failures.cleanUp(failure, () -> protocol.abortJob(files.hadoop));
      throw failure;
    }
  }

  @Override
  public String afterFailure(Condition cause) throws IOException {
    return requireNonNull(admitted).afterFailure(cause);
  }
}
