package dev.writepath.format.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Field;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Condition;
import dev.writepath.job.TaskContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.Reader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrcFileFormatTest {
  private static final ColumnBatch ONE_ROW = OrcFiles.batch("id INT", List.of(7));

  @TempDir Path folder;

  @Test
  void footerIsSparks() throws IOException {
    ColumnBatch empty =
        OrcFiles.batch("ts TIMESTAMP, ntz ARRAY<TIMESTAMP_NTZ>, s STRING, d DECIMAL(3,1)");
    Reader footer = OrcFiles.footer(OrcFiles.write(folder, empty, Map.of()));

    assertThat(footer.getSchema())
        .hasToString("struct<ts:timestamp,ntz:array<bigint>,s:string,d:decimal(3,1)>");
    assertThat(
            IntStream.rangeClosed(1, 5)
                .mapToObj(
                    id ->
                        footer
                            .getSchema()
                            .findSubtype(id)
                            .getAttributeValue("spark.sql.catalyst.type")))
        .containsExactly("timestamp", null, "timestamp_ntz", "string", null);
    assertThat(footer.getMetadataKeys()).containsExactly("org.apache.spark.version");
    assertThat(UTF_8.decode(footer.getMetadataValue("org.apache.spark.version")).toString())
        .isEqualTo("4.3.0");
    assertThat(footer.getNumberOfRows()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "Uncompressed,NONE,.orc",
    "snappy,SNAPPY,.snappy.orc",
    "ZLIB,ZLIB,.zlib.orc",
    "lz4,LZ4,.lz4.orc",
    "lzo,LZO,.lzo.orc",
    "brotli,BROTLI,.brotli.orc"
  })
  void optionChoosesTheCodec(String name, CompressionKind codec, String extension)
      throws IOException {
    Path file =
        OrcFiles.write(folder, ONE_ROW, Map.of("compression", name, "orc.compress", "zstd"));
    assertThat(file.toString()).endsWith(extension);
    assertThat(OrcFiles.footer(file).getCompressionKind()).isEqualTo(codec);
    assertThat(((LongColumnVector) OrcFiles.stored(file).cols[0]).vector[0]).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource({
    "compression,gzip,CODEC_NOT_AVAILABLE",
    "spark.sql.orc.compression.codec,xz,CODEC_NOT_AVAILABLE",
    "orc.row.index.stride,5,INVALID_OPTION_VALUE",
    "orc.stripe.size,big,INVALID_OPTION_VALUE",
    "orc.write.format,0.99,INVALID_OPTION_VALUE"
  })
  void badOptionIsRefusedBeforeAnyFile(String key, String value, Condition condition) {
    OrcFiles.assertRefused(
        () -> OrcFiles.prepare(ONE_ROW.schema(), Map.of(key, value)), condition, value);
  }

  @Test
  void encryptionAndUnreadableNamesAreRefused() {
    OrcFiles.assertRefused(
        () -> OrcFiles.prepare(ONE_ROW.schema(), Map.of("orc.encrypt", "key:id")),
        Condition.UNSUPPORTED_FEATURE,
        "orc.encrypt");
    OrcFiles.assertRefused(
        () -> OrcFiles.prepare(StructType.of(new Field("`a", ScalarType.INT)), Map.of()),
        Condition.UNSUPPORTED_FEATURE,
        "`a");
  }

  @Test
  void oldValuesKeepTheirWallClockInTheJvmsZone() throws IOException {
    TimeZone before = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    try {
      Instant noon =
          LocalDateTime.parse("1500-03-01T12:00:00.5")
              .atZone(TimeZone.getDefault().toZoneId())
              .toInstant();
      ColumnBatch batch =
          OrcFiles.batch("day DATE, ts TIMESTAMP", List.of(LocalDate.of(1500, 3, 1), noon));
      Path file = OrcFiles.write(folder, batch, Map.of());

      VectorizedRowBatch stored = OrcFiles.stored(file);
      assertThat(((LongColumnVector) stored.cols[0]).vector[0]).isEqualTo(-171_595);
      assertThat(((TimestampColumnVector) stored.cols[1]).asScratchTimestamp(0))
          .hasToString("1500-03-01 12:00:00.5");
      assertThat(OrcFiles.read(file)).isEqualTo(OrcFiles.rows(batch));
    } finally {
      TimeZone.setDefault(before);
    }
  }

  @Test
  void prolepticCalendarKeepsTheSkippedDays() throws IOException {
    ColumnBatch batch =
        OrcFiles.batch(
            "day DATE, ts TIMESTAMP",
            List.of(LocalDate.of(1582, 10, 10), Instant.parse("1582-10-10T01:02:03Z")));
    Path file = OrcFiles.write(folder, batch, Map.of("orc.proleptic.gregorian", "true"));
    assertThat(OrcFiles.footer(file).writerUsedProlepticGregorian()).isTrue();
    assertThat(OrcFiles.read(file)).isEqualTo(OrcFiles.rows(batch));
  }

  @Test
  void exactlyTheValuesThatChangeAreReported() throws IOException {
    ColumnBatch batch = OrcFiles.batch("ts TIMESTAMP");
    for (String time :
        List.of(
            "1582-10-10T12:00:00Z",
            "1969-12-31T23:59:58.5Z",
            "1969-12-31T23:59:59.000999Z",
            "1969-12-31T23:59:59.5Z")) {
      Values.appendRow(batch, List.of(Instant.parse(time)));
    }
    Map<Object, Object> changes = new HashMap<>();
    new OrcSerializer(
            OrcTypes.describe(batch.schema()),
            /* proleptic= */ false,
            (column, given, readBack) -> changes.put(given, readBack))
        .serialize(batch, 0, batch.size());

    assertThat(changes).hasSize(2);
    assertThat(OrcFiles.read(OrcFiles.write(folder, batch, Map.of("writepath.defaults", "spark"))))
        .isEqualTo(
            OrcFiles.rows(batch).stream()
                .map(row -> List.of(changes.getOrDefault(row.get(0), row.get(0))))
                .toList());
  }

  @Test
  void byDefaultAValueThatWouldChangeFails() throws IOException {
    ColumnBatch day =
        OrcFiles.batch("days ARRAY<DATE>", List.of(List.of(LocalDate.of(1582, 10, 10))));
    assertThatThrownBy(() -> OrcFiles.write(folder, day, Map.of()))
        .hasMessageContainingAll("column days", "orc.proleptic.gregorian=true");
    assertThat(
            OrcFiles.read(OrcFiles.write(folder, day, Map.of("orc.proleptic.gregorian", "true"))))
        .isEqualTo(OrcFiles.rows(day));
    ColumnBatch time =
        OrcFiles.batch("ts TIMESTAMP", List.of(Instant.parse("1969-12-31T23:59:59.5Z")));
    assertThatThrownBy(() -> OrcFiles.write(folder, time, Map.of()))
        .hasMessageContainingAll("column ts", "Write Parquet");
  }

  @Test
  void onlyASmallFileGetsSmallBuffers() throws IOException {
    assertThat(OrcFiles.footer(OrcFiles.write(folder, ONE_ROW, Map.of())).getCompressionSize())
        .isEqualTo(4 << 10);
    assertThat(
            OrcFiles.footer(OrcFiles.write(folder, noise(20_000), Map.of())).getCompressionSize())
        .isEqualTo(256 << 10);
  }

  @Test
  void existingFileIsKept() throws IOException {
    Path file = Files.writeString(folder.resolve("taken.orc"), "mine");
    OutputWriterFactory factory =
        OrcFiles.prepare(ONE_ROW.schema(), Map.of("orc.overwrite.output.file", "true"));
    assertThatThrownBy(() -> OrcFiles.open(factory, file))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(file).hasContent("mine");
  }

  @Test
  void abandonedFileIsClosedWithoutAFooter() throws IOException {
    Path file = folder.resolve("left.orc");
    OutputWriter writer = OrcFiles.open(OrcFiles.prepare(noise(0).schema(), Map.of()), file);
    writer.write(noise(20_000), 0, 20_000);
    writer.abandon();
    // Only closing flushes these three bytes.
    assertThat(file).hasContent("ORC");
  }

  @Test
  void openFilesShareTheBudgetOfTheirTask() throws IOException {
    ColumnBatch rows = noise(100_000);
    OutputWriterFactory factory = OrcFiles.prepare(rows.schema(), Map.of("compression", "none"));
    List<Path> files = IntStream.range(0, 8).mapToObj(i -> folder.resolve(i + ".orc")).toList();
    long written =
        new Budget(4 << 20)
            .runAsCurrent(
                () -> {
                  List<OutputWriter> writers = new ArrayList<>();
                  for (Path file : files) {
                    writers.add(OrcFiles.open(factory, file));
                    writers.get(writers.size() - 1).write(rows, 0, rows.size());
                  }
                  long beforeFinish =
                      files.stream().mapToLong(file -> file.toFile().length()).sum();
                  for (OutputWriter writer : writers) {
                    writer.finish();
                  }
                  return beforeFinish;
                });

    long held = files.stream().mapToLong(file -> file.toFile().length()).sum() - written;
    assertThat(held).isBetween(1L << 19, 9L << 18);
    assertThat(OrcFiles.read(files.get(0))).isEqualTo(OrcFiles.rows(rows));
  }

  private static ColumnBatch noise(int rows) {
    ColumnBatch batch = OrcFiles.batch("n BIGINT");
    new Random(1).longs(rows).forEach(((FixedVector) batch.column(0))::appendLong);
    batch.setSize(rows);
    return batch;
  }

  private record Budget(long memoryBudget) implements TaskContext {
    @Override
    public AttemptId attempt() {
      return new AttemptId(0, 0, 0, 0);
    }

    @Override
    public boolean canCommit() {
      return true;
    }

    @Override
    public void checkNotKilled() {}

    @Override
    public void reportProgress(long rows, long inputBytes) {}

    @Override
    public Path scratchFolder() {
      throw new UnsupportedOperationException("ORC spills nothing");
    }
  }
}
