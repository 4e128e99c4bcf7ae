package dev.writepath.driver.write;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.hadoop.SQLHadoopMapReduceCommitProtocol;
import dev.writepath.data.TableSchema;
import dev.writepath.driver.catalog.BatchWrite;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.format.FileFormat;
import dev.writepath.format.FormatContext;
import dev.writepath.format.parquet.ParquetFileFormat;
import dev.writepath.format.registry.Formats;
import dev.writepath.job.Condition;
import dev.writepath.job.WritePlan;
import dev.writepath.job.WriteRequest;
import dev.writepath.journal.HiddenNames;
import dev.writepath.layout.WriterSettings;
import dev.writepath.proto.FileWriteSpec;
import dev.writepath.proto.PartitionColumn;
import dev.writepath.proto.ShuffleSpec;
import dev.writepath.proto.TableSpec;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The Hadoop job and the task description of a write in one of Spark's file formats. */
final class FileJob {
  private static final Set<String> COMMON_OPTIONS =
      Set.of(
          "path",
          "paths",
          "partitionOverwriteMode",
          "maxRecordsPerFile",
          "timeZone",
          "retention",
          "mergeSchema",
          "overwriteSchema");

  /** A user who types 128 for 128m must not get a file for each row. */
  private static final long LEAST_TARGET_FILE_SIZE = 1 << 10;

  final Job hadoop;
  final FileWriteSpec.Builder spec = FileWriteSpec.newBuilder();

  private final WriteJob job;
  private final WriteRequest request;
  private final Path output;

  FileJob(WriteJob job, WriteRequest request, Path output) throws IOException {
    this.job = job;
    this.request = request;
    this.output = output;
    job.checkHadoopOptions(request.options());
    this.hadoop = Job.getInstance(job.conf());
    request.options().asMap().forEach(this::copyOption);
    conf().set(FileOutputFormat.OUTDIR, output.toString());
    spec.setOutput(output.toString())
        .setFormat(request.format())
        .putAllOptions(request.options().asMap());
    request.targetFileSize().ifPresent(this::gather);
  }

  Configuration conf() {
    return hadoop.getConfiguration();
  }

  WriteRequest request() {
    return request;
  }

  Path output() {
    return output;
  }

  FileFormat format() {
    return Formats.format(request.format());
  }

  /**
   * Has the format check the columns and the options, and tells the tasks of the layout.
   *
   * @param locations from the usual folder of a partition to the full path that it has instead
   */
  void prepare(Layout layout, Map<String, String> locations, boolean dynamic) {
    FileFormat format = format();
    request.options().warnOfUnknown("option", job::warn, format.optionNames(), COMMON_OPTIONS);
    format.prepareWrite(layout.dataSchema(), context());
    layout.describe(spec);
    spec.putAllPartitionLocations(locations);
    if (dynamic) {
      // Hadoop's committer commits into the staging folder, and leaves the output to the protocol.
      Path staging = FileCommitProtocol.getStagingDir(output.toString(), job.ids().uuid());
      conf().set(FileOutputFormat.OUTDIR, staging.toString());
    }
    // The V2 flow does this after setupJob.
    if (request.api() == WriteRequest.Api.SQL) {
      configure();
    }
  }

  /** Has Parquet check a table's columns and the options, and tells the tasks of the table. */
  void validate(Identifier name, BatchWrite table) {
    ParquetFileFormat format = new ParquetFileFormat();
    TableSchema schema = table.schema();
    request.options().warnOfUnknown("option", job::warn, format.optionNames(), COMMON_OPTIONS);
    format.prepareTableWrite(schema, context());
    WriterSettings.check(request.options(), job.settings());
    spec.setTable(
        TableSpec.newBuilder()
            .setName(name.toString())
            .setSchema(schema.type().ddl())
            .addAllFieldIds(schema.ids())
            .addAllRequiredIds(schema.required()));
    if (!spec.hasShuffle()) {
      table.targetFileSize().ifPresent(this::gather);
    }
    table.partitions().forEach(level -> spec.addPartitionColumns(Partitioning.encode(level)));
  }

  /** Lets the format put its own settings in the Hadoop job. */
  void configure() {
    format().configureJob(hadoop, context());
    format()
        .committerClass(context())
        .ifPresent(
            name -> conf().set(SQLHadoopMapReduceCommitProtocol.OUTPUT_COMMITTER_CLASS, name));
    // That committer has to load as well.
    SQLHadoopMapReduceCommitProtocol.userCommitterClass(conf());
  }

  /** How the prepared job lays out its rows, for a dry run to show. */
  WritePlan.Partitioning partitioning() {
    return new WritePlan.Partitioning(
        spec.getPartitionColumnsList().stream().map(PartitionColumn::getName).toList(),
        request.buckets(),
        spec.hasShuffle()
            ? OptionalLong.of(spec.getShuffle().getTargetFileSize())
            : OptionalLong.empty());
  }

  /** Whether the user has asked for files of so many rows. */
  boolean limitsRecords() {
    return new WriterSettings(request.options(), job.settings()).maxRecordsPerFile()
        < Long.MAX_VALUE;
  }

  /** Makes this a job of two stages. */
  private void gather(long targetFileSize) {
    Condition.INVALID_ARGUMENT.throwIf(
        targetFileSize < LEAST_TARGET_FILE_SIZE,
        "A target file size of %d bytes is too small. Give a size with its unit, such as 128m.",
        targetFileSize);
    Path folder = new Path(output, HiddenNames.shuffle(job.ids().uuid()));
    spec.setShuffle(
        ShuffleSpec.newBuilder().setFolder(folder.toString()).setTargetFileSize(targetFileSize));
  }

  private FormatContext context() {
    return new FormatContext(request.options(), job.settings(), conf());
  }

  private void copyOption(String name, String value) {
    if (!name.equalsIgnoreCase("path") && !name.equalsIgnoreCase("paths")) {
      conf().set(name, value);
    }
  }
}
