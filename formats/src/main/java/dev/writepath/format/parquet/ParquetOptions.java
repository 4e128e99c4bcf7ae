package dev.writepath.format.parquet;

import dev.writepath.format.FormatContext;
import dev.writepath.format.parquet.calendar.Rebase;
import dev.writepath.format.parquet.page.PageOptions;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.ParquetWriter;

/** The options, Spark settings and {@code parquet.*} Hadoop keys that steer a write. Immutable. */
final class ParquetOptions {
  /** How a {@code TIMESTAMP} is stored. */
  enum TimestampType {
    INT96,
    TIMESTAMP_MICROS,
    TIMESTAMP_MILLIS
  }

  private static final Setting<TimestampType> TIMESTAMP_TYPE =
      Setting.choice("spark.sql.parquet.outputTimestampType", TimestampType.INT96);
  private static final Setting<Boolean> LEGACY_FORMAT =
      Setting.flag("spark.sql.parquet.writeLegacyFormat", false);
  private static final Setting<Rebase.Mode> DATETIME_REBASE =
      Setting.choice("spark.sql.parquet.datetimeRebaseModeInWrite", Rebase.Mode.CORRECTED);
  private static final Setting<Rebase.Mode> INT96_REBASE =
      Setting.choice("spark.sql.parquet.int96RebaseModeInWrite", Rebase.Mode.CORRECTED);
  private static final Setting<String> CODEC =
      Setting.text("spark.sql.parquet.compression.codec", "snappy");

  private static final Setting<String> ENCRYPTION =
      Setting.text("parquet.crypto.factory.class", "");
  private static final Setting<Long> BLOCK_SIZE =
      Setting.count(ParquetOutputFormat.BLOCK_SIZE, ParquetWriter.DEFAULT_BLOCK_SIZE, 1);
  private static final Setting<Integer> BLOCK_ROWS =
      Setting.integer(ParquetOutputFormat.BLOCK_ROW_COUNT_LIMIT, Integer.MAX_VALUE, 1);
  private static final Setting<Integer> MAX_PADDING =
      Setting.integer(
          ParquetOutputFormat.MAX_PADDING_BYTES, ParquetWriter.MAX_PADDING_SIZE_DEFAULT, 0);
  private static final Setting<Integer> PAGE_SIZE =
      Setting.integer(ParquetOutputFormat.PAGE_SIZE, ParquetProperties.DEFAULT_PAGE_SIZE, 1);
  private static final Setting<Integer> PAGE_ROWS =
      Setting.integer(
          ParquetOutputFormat.PAGE_ROW_COUNT_LIMIT,
          ParquetProperties.DEFAULT_PAGE_ROW_COUNT_LIMIT,
          1);
  private static final Setting<Integer> DICTIONARY_SIZE =
      Setting.integer(
          ParquetOutputFormat.DICTIONARY_PAGE_SIZE,
          ParquetProperties.DEFAULT_DICTIONARY_PAGE_SIZE,
          1);
  private static final Setting<Integer> INDEX_TRUNCATION =
      Setting.integer(
          ParquetOutputFormat.COLUMN_INDEX_TRUNCATE_LENGTH,
          ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
          1);
  private static final Setting<Integer> STATISTICS_TRUNCATION =
      Setting.integer(ParquetOutputFormat.STATISTICS_TRUNCATE_LENGTH, Integer.MAX_VALUE, 1);
  private static final Setting<Boolean> PAGE_CHECKSUMS =
      Setting.flag(ParquetOutputFormat.PAGE_WRITE_CHECKSUM_ENABLED, true);

  final ParquetCodec codec;
  final TimestampType timestampType;
  final Rebase datetimeRebase;
  final Rebase int96Rebase;
  final boolean caseSensitive;

  /** Whether decimals, arrays and maps are laid out as Hive and Impala once required. */
  final boolean legacyFormat;

  final long rowGroupBytes;
  final int rowGroupRows;
  final int maxPadding;
  final int indexTruncation;
  final int statisticsTruncation;
  final boolean pageChecksums;

  final Settings parquet;

  ParquetOptions(FormatContext context) {
    Settings spark = context.settings();
    parquet = parquetSettings(context.conf());
    refuseEncryption(parquet);
    datetimeRebase = rebase(DATETIME_REBASE, spark);
    int96Rebase = rebase(INT96_REBASE, spark);
    caseSensitive = spark.get(Settings.CASE_SENSITIVE);
    codec = ParquetCodec.named(codecName(context), context.conf());
    timestampType = spark.get(TIMESTAMP_TYPE);
    legacyFormat = spark.get(LEGACY_FORMAT);
    rowGroupBytes = parquet.get(BLOCK_SIZE);
    rowGroupRows = parquet.get(BLOCK_ROWS);
    maxPadding = parquet.get(MAX_PADDING);
    indexTruncation = parquet.get(INDEX_TRUNCATION);
    statisticsTruncation = parquet.get(STATISTICS_TRUNCATION);
    pageChecksums = parquet.get(PAGE_CHECKSUMS);
  }

  /** A table's format fixes how values are stored, so the settings for that have no say. */
  static ParquetOptions forTable(FormatContext context) {
    Map<String, String> fixed =
        Map.of(
            TIMESTAMP_TYPE.key(),
            TimestampType.TIMESTAMP_MICROS.name(),
            LEGACY_FORMAT.key(),
            "false",
            DATETIME_REBASE.key(),
            Rebase.Mode.CORRECTED.name());
    return new ParquetOptions(
        new FormatContext(context.options(), context.settings().with(fixed), context.conf()));
  }

  /** The {@code parquet.*} keys of a Hadoop configuration, which holds the writer's options too. */
  static Settings parquetSettings(Configuration conf) {
    return Settings.of(conf.getValByRegex("^parquet\\."));
  }

  PageOptions pageOptions(String column) {
    boolean dictionary = isOnFor(ParquetOutputFormat.ENABLE_DICTIONARY, column, true);
    return new PageOptions(
        Math.min(parquet.get(PAGE_SIZE), PageOptions.MAX_BYTES),
        parquet.get(PAGE_ROWS),
        dictionary ? dictionaryBytes() : 0,
        isOnFor(ParquetOutputFormat.STATISTICS_ENABLED, column, true));
  }

  int dictionaryBytes() {
    return Math.min(parquet.get(DICTIONARY_SIZE), PageOptions.MAX_BYTES / 2);
  }

  /** A flag that {@code key} sets for all columns, and {@code key#column} for one. */
  boolean isOnFor(String key, String column, boolean byDefault) {
    return parquet.get(Setting.flag(key + "#" + column, parquet.get(Setting.flag(key, byDefault))));
  }

  private static Rebase rebase(Setting<Rebase.Mode> setting, Settings spark) {
    return new Rebase(spark.get(setting), spark.get(Settings.TIME_ZONE), setting.key());
  }

  /** Ignoring the key would leave in the clear what the user takes to be encrypted. */
  private static void refuseEncryption(Settings parquet) {
    String factory = parquet.get(ENCRYPTION);
    if (!factory.isBlank()) {
      throw Condition.INVALID_CONF_VALUE.error(
          "The setting %s cannot be '%s': this Parquet writer does not encrypt files. Leave it out.",
          ENCRYPTION.key(), factory);
    }
  }

  private static String codecName(FormatContext context) {
    Options options = context.options();
    return options
        .find("compression")
        .or(() -> options.find(ParquetOutputFormat.COMPRESSION))
        .orElse(context.settings().get(CODEC));
  }
}
