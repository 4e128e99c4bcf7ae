package dev.writepath.driver.write;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.driver.catalog.BatchWrite;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.session.TaskResults;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.job.Failures;
import dev.writepath.job.WritePlan;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.proto.JobSpec;
import dev.writepath.text.Amounts;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes rows as files of one format under a commit protocol: set up, run tasks, commit. */
public final class FileFormatWriter {
  private static final Logger LOG =
      LoggerFactory.getLogger("org.apache.spark.sql.execution.datasources.FileFormatWriter");

  private static final int MANY_FILES = 50;
  private static final long TINY_FILE_BYTES = 2 << 20;

  private final WriteJob job;
  private final FileJob files;

  public FileFormatWriter(WriteJob job, WriteRequest request, Path output) throws IOException {
    this(job, new FileJob(job, request, output));
  }

  FileFormatWriter(WriteJob job, FileJob files) {
    this.job = job;
    this.files = files;
    files.conf().set("spark.sql.sources.writeJobUUID", UUID.randomUUID().toString());
  }

  /**
   * Calls {@code commitJob}, with whatever belongs around it. If this throws, the job is aborted.
   */
  @FunctionalInterface
  interface JobCommit {
    void commit(TaskResults tasks) throws IOException;
  }

  /** Has the format check the columns and the options. Changes nothing in the store. */
  public void prepare(Layout layout) {
    files.prepare(layout, Map.of(), /* dynamic= */ false);
  }

  /** As {@link #prepare(Layout)}, for files that go to the data folder of {@code table}. */
  public void prepare(Identifier name, BatchWrite table) {
    files.validate(name, table);
  }

  public WritePlan.Partitioning partitioning() {
    return files.partitioning();
  }

  public void write(Input input, FileCommitProtocol protocol) throws IOException {
    write(input, protocol, () -> {});
  }

  /**
   * Writes, and then runs {@code handOver}, whose failure aborts the job as that of its commit
   * does.
   */
  public void write(Input input, FileCommitProtocol protocol, Runnable handOver)
      throws IOException {
    write(
        input,
        protocol,
        tasks -> {
          protocol.commitJob(files.hadoop, tasks.messages());
          handOver.run();
        });
  }

  void write(Input input, FileCommitProtocol protocol, JobCommit commit) throws IOException {
    // Outside the try: a job that was never set up is not aborted.
    protocol.setupJob(files.hadoop);
    try {
      JobSpec.Builder spec = JobSpec.newBuilder().setFileWrite(files.spec);
      TaskResults tasks = job.runTasks(spec, files.conf(), input, protocol::onTaskCommit);
      LOG.info("Start to commit write Job {}.", job.ids().uuid());
      commit.commit(tasks);
      LOG.info("Write Job {} committed.", job.ids().uuid());
      warnOfTinyFiles(tasks);
    } catch (Throwable failure) {
      LOG.info("Aborting job {}.", job.ids().uuid(), failure);
      Failures.cleanUp(failure, () -> protocol.abortJob(files.hadoop));
      throw failure;
    }
  }

  /** Speaks only where gathering would leave at most half as many. */
  private void warnOfTinyFiles(TaskResults tasks) {
    WriteResult.Written written = tasks.written();
    long fewest =
        (long) Math.max(1, tasks.updatedPartitions().size()) * partitioning().buckets().orElse(1);
    if (!files.spec.hasShuffle()
        && files.spec.getFileGroupsCount() == 0
        && tasks.messages().size() > 1
        && written.files() >= Math.max(MANY_FILES, 2 * fewest)
        && written.bytes() / written.files() < TINY_FILE_BYTES
        && !files.limitsRecords()) {
      job.warn(
          "The write made %s of %s on average, which are slow to read. Give --target-file-size 128m to gather each partition's rows, or run writepath compact."
              .formatted(
                  Amounts.count(written.files(), "file"),
                  Amounts.bytes(written.bytes() / written.files())));
    }
  }
}
