package dev.writepath.driver.write;

import static java.util.Objects.requireNonNull;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.hadoop.SQLHadoopMapReduceCommitProtocol;
import dev.writepath.data.StructType;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.input.InputPlanner;
import dev.writepath.driver.session.Flow;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.format.PreferredTypes;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult.Status;
import dev.writepath.proto.HadoopWriteSpec;
import dev.writepath.proto.JobSpec;
import dev.writepath.rdd.HadoopWriteConfigUtil;
import dev.writepath.rdd.Writables;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Saves pairs through a Hadoop {@code OutputFormat}, as Spark saves an RDD. */
final class SparkHadoopWriter implements Flow {
  private static final Logger LOG =
      LoggerFactory.getLogger("org.apache.spark.internal.io.SparkHadoopWriter");
  private static final Setting<Boolean> VALIDATE =
      Setting.flag("spark.hadoop.validateOutputSpecs", true);

  private final WriteJob job;
  private final WriteRequest request;
  private final boolean oldApi;
  private final HadoopWriteConfigUtil api;
  private @Nullable OutputFolder output;

  SparkHadoopWriter(WriteJob job, WriteRequest request) {
    this.job = job;
    this.request = request;
    this.oldApi = request.api() == WriteRequest.Api.MAPRED;
    this.api = HadoopWriteConfigUtil.of(oldApi);
  }

  @Override
  public Status run() throws IOException {
    Writes.requireFlatLayout(request);
    if (request.mode() != SaveMode.ERROR_IF_EXISTS) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          "Hadoop's APIs have no save modes. Leave out --mode, or use --api sql.");
    }
    job.addDefaults(Protocols.settingsFor(request.protocol()));
    output = OutputFolder.find(request.output(), job.conf());
    output.finishDecidedCommits(job, request);
    Input input = InputPlanner.plan(request, PreferredTypes.NONE, job);
    JobConf conf = configure(input.schema(), output.path());
    FileCommitProtocol protocol =
        Protocols.instantiateForPairs(job, conf, output.path(), api.protocolClass());
    JobContext context = api.createJobContext(conf, job.ids().trackerId(), job.ids().stage());
    output.requireFolder();
    Protocols.check(job, protocol, conf, List.of());
    if (job.settings().get(VALIDATE)) {
      assertConf(context);
    }
    if (request.isDryRun()) {
      return job.preview(input.plan(input.schema(), false, List.of()));
    }

    job.begin(input, List.of(output.path()));
    protocol.setupJob(context);
    try {
      JobSpec.Builder spec =
          JobSpec.newBuilder().setHadoopWrite(HadoopWriteSpec.newBuilder().setOldApi(oldApi));
      protocol.commitJob(context, job.runTasks(spec, conf, input, message -> {}).messages());
      LOG.info("Write Job {} committed.", context.getJobID());
    } catch (Throwable failure) {
      LOG.info("Aborting job {}.", context.getJobID(), failure);
      Failures.cleanUp(failure, () -> protocol.abortJob(context));
      throw failure;
    }
    return Status.COMMITTED;
  }

  @Override
  public String afterFailure(Condition cause) throws IOException {
    // These files carry no job id, so they can be told apart only in a folder that was new.
    return requireNonNull(output).existed()
        ? "Tasks that had committed may have replaced files of the same names in %s."
            .formatted(output)
        : output.afterFailure(cause, "part-");
  }

  private JobConf configure(StructType schema, Path folder) {
    if (schema.size() > 2) {
      job.warn(
          "A pair is the first two columns. These are not written: %s."
              .formatted(String.join(", ", schema.names().subList(2, schema.size()))));
    }
    request.options().warnOfUnknown("option", job::warn);
    JobConf conf = new JobConf(job.conf());
    request.options().asMap().forEach(conf::set);
    conf.set(FileOutputFormat.OUTDIR, folder.toString());
    conf.set("spark.sql.sources.writeJobUUID", UUID.randomUUID().toString());
    conf.setOutputKeyClass(Writables.keyClass(schema));
    conf.setOutputValueClass(Writables.valueClass(schema));
    api.setOutputFormat(conf, request.format());
    job.settings()
        .find(SQLHadoopMapReduceCommitProtocol.OUTPUT_COMMITTER_CLASS)
        .ifPresent(name -> api.setCommitter(conf, name));
    return conf;
  }

  private void assertConf(JobContext context) throws IOException {
    try {
      api.assertConf(context);
    } catch (org.apache.hadoop.mapred.FileAlreadyExistsException e) {
      throw Condition.PATH_ALREADY_EXISTS.error(
          e,
          "The output %s already exists, and Hadoop's APIs have no save modes. Name another folder.",
          output);
    }
  }
}
