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
import java.util.List;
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
  private @Nullable OutputFolder output;

  FileBatchWrite(WriteJob job, WriteRequest request) {
    this.job = job;
    this.request = request;
  }

  @Override
  public Status run() throws IOException {
    Writes.requireFlatLayout(request);
    job.addDefaults(Protocols.settingsFor(request.protocol()));
    output = OutputFolder.find(request.output(), job.conf());
    // First, since the output may be an input too.
    output.finishDecidedCommits(job, request);
    if (Writes.skipsUnread(job, request, output)) {
      return Status.SKIPPED;
    }
    Input input = InputPlanner.plan(request, job);
    FileJob files = new FileJob(job, request, output.path());
    files.validate(Layout.resolve(request, input.schema(), job.settings()));
    FileCommitProtocol protocol = Protocols.instantiate(job, files.conf(), output.path(), false);
    if (!output.admits(request.mode())) {
      return job.skip(request, input);
    }
    boolean truncates = request.mode() == SaveMode.OVERWRITE;
    if (truncates && output.existed()) {
      new OverwriteGuard(output.fs(), output.path()).check(input.sources());
    }

    JournalRules journal = new JournalRules(job);
    journal.check(output, List.of(), files.conf());
    if (request.isDryRun()) {
      return job.preview(
          input.plan(false, OutputFolder.contents(truncates ? List.of(output) : List.of(), false)));
    }

    job.begin(input, List.of(output.path()));
    if (truncates) {
      journal.clear(output, protocol);
    }
    return journal.write(request.mode(), files.conf(), () -> write(files, input, protocol));
  }

  private void write(FileJob files, Input input, FileCommitProtocol protocol) throws IOException {
    protocol.setupJob(files.hadoop);
    try {
      // Only now, as in Spark: so the tasks get the format's committer, and the driver does not.
      files.configure();
      JobSpec.Builder spec = JobSpec.newBuilder().setBatchWrite(files.spec);
      protocol.commitJob(files.hadoop, job.runTasks(spec, files.conf(), input, message -> {}));
      LOG.info("Write Job {} committed.", job.uuid());
    } catch (Throwable failure) {
      Failures.cleanUp(failure, () -> protocol.abortJob(files.hadoop));
      throw failure;
    }
  }

  @Override
  public String afterFailure(Condition cause) throws IOException {
    return requireNonNull(output).afterFailure(cause, job.uuid());
  }
}
