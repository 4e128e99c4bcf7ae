package dev.writepath.format.parquet;

import dev.writepath.data.StructType;
import dev.writepath.data.TableSchema;
import dev.writepath.format.FileFormat;
import dev.writepath.format.FormatContext;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.job.Setting;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.hadoop.ParquetOutputCommitter;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.ParquetOutputFormat.JobSummaryLevel;
import org.apache.parquet.schema.MessageType;

/** The format {@code parquet}. */
public final class ParquetFileFormat implements FileFormat {
  public static final String PARQUET_COMMITTER = "spark.sql.parquet.output.committer.class";

  public static final String SPARKS_BINDING =
      "org.apache.spark.internal.io.cloud.BindingParquetOutputCommitter";

  /** The older way to ask for summary files, which parquet-java still obeys. */
  private static final String SUMMARY_FLAG = "parquet.enable.summary-metadata";

  @Override
  public OutputWriterFactory prepareWrite(StructType schema, FormatContext context) {
    ParquetOptions options = new ParquetOptions(context);
    return new ParquetOutputWriterFactory(
        schema, new SparkToParquetSchemaConverter(options).convert(schema), options);
  }

  /** Like {@link #prepareWrite}, for files with field ids, each from a {@link MeasuredWriter}. */
  public OutputWriterFactory prepareTableWrite(TableSchema table, FormatContext context) {
    ParquetOptions options = ParquetOptions.forTable(context);
    MessageType stored = new SparkToParquetSchemaConverter(options).convert(table.type());
    return new ParquetOutputWriterFactory(table.type(), FieldIds.addTo(stored, table), options);
  }

  @Override
  public Set<String> optionNames() {
    return Set.of(
        "compression",
        "parquet.compression.codec.zstd.level",
        PARQUET_COMMITTER,
        SUMMARY_FLAG,
        ParquetOutputFormat.COMPRESSION,
        ParquetOutputFormat.JOB_SUMMARY_LEVEL,
        ParquetOutputFormat.BLOCK_SIZE,
        ParquetOutputFormat.BLOCK_ROW_COUNT_LIMIT,
        ParquetOutputFormat.MAX_PADDING_BYTES,
        ParquetOutputFormat.PAGE_SIZE,
        ParquetOutputFormat.PAGE_ROW_COUNT_LIMIT,
        ParquetOutputFormat.PAGE_WRITE_CHECKSUM_ENABLED,
        ParquetOutputFormat.ENABLE_DICTIONARY,
        ParquetOutputFormat.DICTIONARY_PAGE_SIZE,
        ParquetOutputFormat.STATISTICS_ENABLED,
        ParquetOutputFormat.STATISTICS_TRUNCATE_LENGTH,
        ParquetOutputFormat.COLUMN_INDEX_TRUNCATE_LENGTH,
        ParquetOutputFormat.WRITER_VERSION,
        ParquetOutputFormat.ENABLE_BYTE_STREAM_SPLIT,
        ParquetOutputFormat.BLOOM_FILTER_ENABLED,
        ParquetOutputFormat.BLOOM_FILTER_EXPECTED_NDV,
        ParquetOutputFormat.BLOOM_FILTER_FPP,
        ParquetOutputFormat.BLOOM_FILTER_MAX_BYTES,
        ParquetOutputFormat.BLOOM_FILTER_CANDIDATES_NUMBER,
        ParquetOutputFormat.ADAPTIVE_BLOOM_FILTER_ENABLED);
  }

  @Override
  public Optional<String> committerSetting() {
    return Optional.of(PARQUET_COMMITTER);
  }

  @Override
  public void configureJob(Job job, FormatContext context) {
    Configuration conf = job.getConfiguration();
    job.setOutputFormatClass(ParquetOutputFormat.class);

    // The committer reads this only once the job's files are in place, too late to refuse a bad
    // value, and left to itself it writes summaries.
    if (conf.get(ParquetOutputFormat.JOB_SUMMARY_LEVEL) != null || conf.get(SUMMARY_FLAG) == null) {
      JobSummaryLevel level =
          ParquetOptions.parquetSettings(conf)
              .get(Setting.choice(ParquetOutputFormat.JOB_SUMMARY_LEVEL, JobSummaryLevel.NONE));
      conf.setEnum(ParquetOutputFormat.JOB_SUMMARY_LEVEL, level);
    }
  }

  @Override
  public Optional<String> committerClass(FormatContext context) {
    String name =
        context
            .options()
            .find(PARQUET_COMMITTER)
            .or(() -> context.settings().find(PARQUET_COMMITTER))
            .orElse(context.conf().get(PARQUET_COMMITTER, ParquetOutputCommitter.class.getName()))
            .strip();
    // Recipes name this beside PathOutputCommitProtocol, which picks its committer without it.
    return Optional.of(name.equals(SPARKS_BINDING) ? ParquetOutputCommitter.class.getName() : name);
  }
}
