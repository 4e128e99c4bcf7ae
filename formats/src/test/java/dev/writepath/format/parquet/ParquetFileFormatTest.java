package dev.writepath.format.parquet;

import static dev.writepath.format.parquet.ParquetFiles.column;
import static dev.writepath.format.parquet.ParquetFiles.footer;
import static dev.writepath.format.parquet.ParquetFiles.prepare;
import static dev.writepath.format.parquet.ParquetFiles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.FormatContext;
import dev.writepath.format.OutputWriter;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.hadoop.ParquetOutputCommitter;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the files say about themselves, and what the format refuses. */
class ParquetFileFormatTest {
  private static final StructType ID = StructType.parse("id INT");
  private static final StructType EVERY_TYPE =
      StructType.parse(
          "bo BOOLEAN, i8 TINYINT, i16 SMALLINT, i32 INT, i64 BIGINT, f FLOAT, d DOUBLE, "
              + "d9 DECIMAL(9,2), d18 DECIMAL(18,6), d38 DECIMAL(38,10), s STRING, bin BINARY, "
              + "day DATE, ts TIMESTAMP, ntz TIMESTAMP_NTZ");

  @SuppressWarnings("NullAway.Init")
  @TempDir
  Path folder;

  @Test
  void anEmptyFileHasSparksSchemaAndNoRowGroup() throws IOException {
    ParquetMetadata footer = footer(write(folder, new ColumnBatch(EVERY_TYPE), Map.of()));

    assertThat(footer.getBlocks()).isEmpty();
    assertThat(footer.getFileMetaData().getSchema().toString())
        .isEqualTo(
            """
            message spark_schema {
              optional boolean bo;
              optional int32 i8 (INTEGER(8,true));
              optional int32 i16 (INTEGER(16,true));
              optional int32 i32;
              optional int64 i64;
              optional float f columnorder(TYPE_DEFINED_ORDER);
              optional double d columnorder(TYPE_DEFINED_ORDER);
              optional int32 d9 (DECIMAL(9,2));
              optional int64 d18 (DECIMAL(18,6));
              optional fixed_len_byte_array(16) d38 (DECIMAL(38,10));
              optional binary s (STRING);
              optional binary bin;
              optional int32 day (DATE);
              optional int96 ts;
              optional int64 ntz (TIMESTAMP(MICROS,false));
            }
            """);
  }

  @Test
  void theFooterHasSparksTwoKeys() throws IOException {
    StructType schema = StructType.parse("`a \"é\".b` BIGINT, n DECIMAL(9,2), t TIMESTAMP_NTZ");
    ParquetMetadata footer = footer(write(folder, new ColumnBatch(schema), Map.of()));

    assertThat(footer.getFileMetaData().getKeyValueMetaData())
        .isEqualTo(
            Map.of(
                "org.apache.spark.version",
                "4.3.0",
                "org.apache.spark.sql.parquet.row.metadata",
                """
                {"type":"struct","fields":[\
                {"name":"a \\"é\\".b","type":"long","nullable":true,"metadata":{}},\
                {"name":"n","type":"decimal(9,2)","nullable":true,"metadata":{}},\
                {"name":"t","type":"timestamp_ntz","nullable":true,"metadata":{}}]}"""));
  }

  @ParameterizedTest
  @CsvSource({
    "none, .parquet, UNCOMPRESSED",
    "uncompressed, .parquet, UNCOMPRESSED",
    "Snappy, .snappy.parquet, SNAPPY",
    "gzip, .gz.parquet, GZIP",
    "zstd, .zstd.parquet, ZSTD",
    "lz4_raw, .lz4raw.parquet, LZ4_RAW"
  })
  void duckDbReadsEveryType(String codec, String extension, String inFooter) throws Exception {
    ColumnBatch batch = new ColumnBatch(EVERY_TYPE);
    // Enough repeats for a dictionary, which the same row on its own does not get.
    for (int i = 0; i < 100; i++) {
      Values.appendRow(batch, Collections.nCopies(EVERY_TYPE.size(), null));
      Values.appendRow(batch, limits());
    }
    Path withDictionary = write(folder, batch, Map.of("compression", codec));
    batch.setSize(2);
    Path plain = write(folder, batch, Map.of("compression", codec));

    assertThat(plain.toString()).endsWith(extension);
    assertThat(query("SELECT DISTINCT compression FROM parquet_metadata('" + plain + "')"))
        .containsExactly(inFooter);
    String files = "read_parquet(['%s', '%s'])".formatted(withDictionary, plain);
    assertThat(
            query(
                "SELECT count(*) || ' ' || concat_ws('|', *COLUMNS(*)) FROM "
                    + files
                    + " GROUP BY "
                    + String.join(", ", EVERY_TYPE.names())))
        .containsExactlyInAnyOrder(
            "101 ",
            "101 true|-128|32767|-2147483648|9223372036854775807|1.5|-inf|-9999999.99"
                + "|999999999999.999999|-0.0000000001|héllo|\\x00\\x01\\xFF|1500-03-01"
                + "|1969-12-31 23:59:58.500001|2024-02-29 13:45:30.123456");
  }

  @Test
  void theCodecComesFromTheOptionThenParquetsKeyThenTheSetting() {
    Map<String, String> keys = new HashMap<>();
    assertThat(prepare(ID, keys).fileExtension()).isEqualTo(".snappy.parquet");
    keys.put("spark.sql.parquet.compression.codec", "gzip");
    assertThat(prepare(ID, keys).fileExtension()).isEqualTo(".gz.parquet");
    keys.put("parquet.compression", "ZSTD");
    assertThat(prepare(ID, keys).fileExtension()).isEqualTo(".zstd.parquet");
    keys.put("compression", "none");
    assertThat(prepare(ID, keys).fileExtension()).isEqualTo(".parquet");
  }

  @ParameterizedTest
  @CsvSource({
    "compression, nosuch, CODEC_NOT_AVAILABLE",
    "compression, brotli, CODEC_NOT_AVAILABLE",
    "compression, lzo, CODEC_NOT_AVAILABLE",
    "spark.sql.parquet.outputTimestampType, NANOS, INVALID_CONF_VALUE",
    "spark.sql.parquet.datetimeRebaseModeInWrite, JULIAN, INVALID_CONF_VALUE",
    "parquet.block.size, big, INVALID_CONF_VALUE",
    "parquet.page.size, -1, INVALID_CONF_VALUE",
    "parquet.enable.dictionary#id, maybe, INVALID_CONF_VALUE",
    "parquet.bloom.filter.enabled#id, often, INVALID_CONF_VALUE",
    "parquet.writer.version, v3, INVALID_CONF_VALUE",
    "parquet.crypto.factory.class, my.Keys, INVALID_CONF_VALUE"
  })
  void whatCannotBeObeyedIsRefusedBeforeAnyFile(String key, String value, Condition condition) {
    assertRefused(() -> prepare(ID, Map.of(key, value)), condition, value);
  }

  @Test
  void aStructWithOneNameTwiceIsRefused() {
    Field twice = new Field("s", StructType.of(ID.field(0), new Field("ID", ID)));
    assertRefused(
        () -> prepare(StructType.of(twice), Map.of()), Condition.COLUMN_ALREADY_EXISTS, "ID");
  }

  @Test
  void anExistingFileIsLeftAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("taken"), "old");

    assertThatThrownBy(() -> ParquetFiles.open(prepare(ID, Map.of()), file))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(file).hasContent("old");
  }

  @Test
  void anAbandonedFileIsClosedWithoutAFooter() throws IOException {
    Path file = folder.resolve("abandoned");
    // One row group, of a size that waits in Hadoop's buffer until the stream is closed.
    Map<String, String> keys =
        Map.of("parquet.block.row.count.limit", "2000", "compression", "none");
    OutputWriter writer = ParquetFiles.open(prepare(ID, keys), file);
    writer.write(column("id INT", Stream.iterate(0, id -> id + 1).limit(2001)), 0, 2001);
    assertThat(file).isEmptyFile();

    writer.abandon();

    assertThat(file).content(StandardCharsets.ISO_8859_1).startsWith("PAR1").doesNotEndWith("PAR1");
  }

  @Test
  void theJobGetsParquetsCommitterUnlessAnotherIsNamed() throws Exception {
    ParquetFileFormat format = new ParquetFileFormat();
    Settings named = Settings.NONE.with("spark.sql.parquet.output.committer.class", "my.Committer");

    assertThat(configuredJob(Map.of()).getOutputFormatClass()).isEqualTo(ParquetOutputFormat.class);
    assertThat(
            format.committerClass(
                new FormatContext(Options.NONE, Settings.NONE, new Configuration())))
        .contains(ParquetOutputCommitter.class.getName());
    assertThat(format.committerClass(new FormatContext(Options.NONE, named, new Configuration())))
        .contains("my.Committer");
  }

  @Test
  void summaryFilesAreWrittenOnlyWhenAskedFor() throws IOException {
    write(folder, column("id INT", Stream.of(1)), Map.of());
    var output = new org.apache.hadoop.fs.Path(folder.toUri());

    ParquetOutputCommitter.writeMetaDataFile(configuredJob(Map.of()).getConfiguration(), output);
    assertThat(folder.resolve("_common_metadata")).doesNotExist();

    Job asking = configuredJob(Map.of("parquet.summary.metadata.level", "all"));
    ParquetOutputCommitter.writeMetaDataFile(asking.getConfiguration(), output);
    assertThat(folder.resolve("_metadata")).exists();

    assertRefused(
        () -> configuredJob(Map.of("parquet.summary.metadata.level", "some")),
        Condition.INVALID_CONF_VALUE,
        "common_only");
  }

  private static List<Object> limits() {
    return List.of(
        true,
        Byte.MIN_VALUE,
        Short.MAX_VALUE,
        Integer.MIN_VALUE,
        Long.MAX_VALUE,
        1.5f,
        Double.NEGATIVE_INFINITY,
        new BigDecimal("-9999999.99"),
        new BigDecimal("999999999999.999999"),
        new BigDecimal("-0.0000000001"),
        "héllo",
        new byte[] {0, 1, -1},
        LocalDate.parse("1500-03-01"),
        Instant.parse("1969-12-31T23:59:58.500001Z"),
        LocalDateTime.parse("2024-02-29T13:45:30.123456"));
  }

  private static Job configuredJob(Map<String, String> keys) throws IOException {
    FormatContext context = ParquetFiles.context(keys);
    Job job = Job.getInstance(context.conf());
    new ParquetFileFormat().configureJob(job, context);
    return job;
  }

  private static void assertRefused(ThrowingCallable call, Condition condition, String mention) {
    assertThatThrownBy(call)
        .hasMessageContaining(mention)
        .isInstanceOfSatisfying(
            WriteException.class, e -> assertThat(e.condition()).isEqualTo(condition));
  }

  private static List<String> query(String sql) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(result.getString(1));
      }
      return rows;
    }
  }
}
