package dev.writepath.driver.write;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.driver.catalog.BatchWrite;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.job.Failures;
import dev.writepath.job.WriteRequest;
import dev.writepath.proto.JobSpec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes rows as files of one format under a commit protocol: set up, run tasks, commit. */
public final class FileFormatWriter {
  private static final Logger LOG =
      LoggerFactory.getLogger("org.apache.spark.sql.execution.datasources.FileFormatWriter");

  private final WriteJob job;
  private final FileJob files;

  public FileFormatWriter(WriteJob job, WriteRequest request, Path output) throws IOException {
    this.job = job;
    this.files = new FileJob(job, request, output);
    conf().set("spark.sql.sources.writeJobUUID", UUID.randomUUID().toString());
  }

  /** The Hadoop configuration that the protocol and the tasks will see. */
  public Configuration conf() {
    return files.conf();
  }

  /** Has the format check the columns and the options. Changes nothing in the store. */
  public void prepare(Layout layout) {
    files.validate(layout);
    files.configure();
  }

  /** Likewise, for files that go to the data folder of {@code table}. */
  public void prepare(Identifier name, BatchWrite table) {
    files.validate(name, table);
  }

  /** Has Hadoop's committer commit into {@code folder}, and leave the output to the protocol. */
  void commitInto(Path folder) {
    conf().set(FileOutputFormat.OUTDIR, folder.toString());
  }

  /** Sends partitions, named by their usual folders, to full paths of their own. */
  void relocate(Map<String, String> partitionLocations) {
    files.spec.putAllPartitionLocations(partitionLocations);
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
    // Outside the try: a job that was never set up is not aborted.
    protocol.setupJob(files.hadoop);
    try {
      JobSpec.Builder spec = JobSpec.newBuilder().setFileWrite(files.spec);
      List<TaskCommitMessage> messages = job.runTasks(spec, conf(), input, protocol::onTaskCommit);
      LOG.info("Start to commit write Job {}.", job.uuid());
      protocol.commitJob(files.hadoop, messages);
      handOver.run();
      LOG.info("Write Job {} committed.", job.uuid());
    } catch (Throwable failure) {
      LOG.info("Aborting job {}.", job.uuid(), failure);
      Failures.cleanUp(failure, () -> protocol.abortJob(files.hadoop));
      throw failure;
    }
  }
}
