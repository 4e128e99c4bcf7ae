package dev.writepath.driver.write;

import static java.util.Objects.requireNonNull;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.input.InputPlanner;
import dev.writepath.driver.session.Flow;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult.Status;
import dev.writepath.proto.JobSpec;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A data source V2 write to a folder. Unlike {@link FileFormatWriter} it has no partitions or
 * buckets, and never calls {@code onTaskCommit}.
 */
final class FileBatchWrite implements Flow {
  private final WriteJob job;
  private final WriteRequest request;
  private @Nullable OutputFolder output;

  FileBatchWrite(WriteJob job, WriteRequest request) {
    this.job = job;
    this.request = request;
  }

  @Override
  public Status run() throws IOException {
    Writes.requireFlatLayout(request);
    job.addDefaults(Protocols.settingsFor(request.protocol()));
    Input input = InputPlanner.plan(request, job.settings(), job.conf(), job.slots(), job::warn);
    output = OutputFolder.find(request.output(), job.conf());
    FileJob files = new FileJob(job, request, output.path());
    files.validate(Layout.resolve(request, input.schema(), job.settings()));
    FileCommitProtocol protocol = Protocols.instantiate(job, files.conf(), output.path(), false);
    if (!output.admits(request.mode())) {
      return Status.SKIPPED;
    }
    boolean truncates = request.mode() == SaveMode.OVERWRITE && output.existed();
    if (truncates) {
      new OverwriteGuard(output.fs(), output.path()).check(input.sources());
    }

    job.begin();
    if (truncates) {
      output.clearWith(protocol);
    }
    protocol.setupJob(files.hadoop);
    try {
      // Only now, as in Spark: so the tasks get the format's committer, and the driver does not.
      files.configure();
      JobSpec.Builder spec = JobSpec.newBuilder().setBatchWrite(files.spec);
      protocol.commitJob(files.hadoop, job.runTasks(spec, files.conf(), input, message -> {}));
    } catch (Throwable failure) {
      Failures.cleanUp(failure, () -> protocol.abortJob(files.hadoop));
      throw failure;
    }
    return Status.COMMITTED;
  }

  @Override
  public String afterFailure(Condition cause) throws IOException {
    return requireNonNull(output).afterFailure(cause, job.uuid());
  }
}
