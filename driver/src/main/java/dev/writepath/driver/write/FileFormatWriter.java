package dev.writepath.driver.write;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.commit.hadoop.SQLHadoopMapReduceCommitProtocol;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.format.FileFormat;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Formats;
import dev.writepath.job.WriteRequest;
import dev.writepath.proto.FileWriteSpec;
import dev.writepath.proto.JobSpec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes rows as files of one format under a commit protocol: set up, run tasks, commit. */
public final class FileFormatWriter {
  private static final Logger LOG =
      LoggerFactory.getLogger("org.apache.spark.sql.execution.datasources.FileFormatWriter");

  private final WriteJob job;
  private final WriteRequest request;
  private final Job hadoopJob;
  private final FileWriteSpec.Builder spec = FileWriteSpec.newBuilder();

  public FileFormatWriter(WriteJob job, WriteRequest request, Path output) throws IOException {
    this.job = job;
    this.request = request;
    this.hadoopJob = Job.getInstance(job.conf());
    request.options().asMap().forEach(this::copyOption);
    conf().set(FileOutputFormat.OUTDIR, output.toString());
    conf().set("spark.sql.sources.writeJobUUID", UUID.randomUUID().toString());
    spec.setOutput(output.toString())
        .setFormat(request.format())
        .putAllOptions(request.options().asMap());
  }

  /** The Hadoop configuration that the protocol and the tasks will see. */
  public Configuration conf() {
    return hadoopJob.getConfiguration();
  }

  /** Has the format check the columns and the options. Changes nothing in the store. */
  public void prepare(Layout layout) {
    FileFormat format = Formats.format(request.format());
    FormatContext context = new FormatContext(request.options(), job.settings(), conf());
    format.prepareWrite(layout.dataSchema(), context);
    format.configureJob(hadoopJob, context);
    // A format may name a committer of its own, which has to load as well.
    SQLHadoopMapReduceCommitProtocol.userCommitterClass(conf());
    layout.describe(spec);
  }

  /** Sends partitions, named by their usual folders, to full paths of their own. */
  void relocate(Map<String, String> partitionLocations) {
    spec.putAllPartitionLocations(partitionLocations);
  }

  public void write(Input input, FileCommitProtocol protocol) throws IOException {
    // Outside the try: a job that was never set up is not aborted.
    protocol.setupJob(hadoopJob);
    try {
      List<TaskCommitMessage> messages =
          job.runTasks(
              JobSpec.newBuilder().setFileWrite(spec), conf(), input, protocol::onTaskCommit);
      LOG.info("Start to commit write Job {}.", job.uuid());
      protocol.commitJob(hadoopJob, messages);
      LOG.info("Write Job {} committed.", job.uuid());
    } catch (IOException | RuntimeException | Error failure) {
      LOG.info("Aborting job {}.", job.uuid(), failure);
      try {
        protocol.abortJob(hadoopJob);
      } catch (IOException | RuntimeException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
  }

  private void copyOption(String name, String value) {
    if (!name.equalsIgnoreCase("path") && !name.equalsIgnoreCase("paths")) {
      conf().set(name, value);
    }
  }
}
