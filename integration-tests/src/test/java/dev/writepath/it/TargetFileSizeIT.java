package dev.writepath.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.driver.WriteSession;
import dev.writepath.driver.recovery.Leftover;
import dev.writepath.event.Call;
import dev.writepath.event.Step;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Trees;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Settings;
import dev.writepath.job.WritePlan;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The write of two stages. The lab's scenarios kill its executors. */
class TargetFileSizeIT {
  private static final int TARGET = 100 << 10;
  private static final String DIGEST = "SELECT count(*), sum(hash(id::BIGINT, p::INT, text)) FROM ";
  private static final List<String> WARNINGS = new CopyOnWriteArrayList<>();

  @TempDir static Path inputs;
  private static Path skewed;
  private static WriteSession session;

  @TempDir Path folder;

  /** Nine rows in ten are of partition 0, whose text also compresses worst. */
  @BeforeAll
  static void open() throws SQLException {
    skewed = inputs.resolve("skewed.csv");
    DuckDb.execute(
        """
        COPY (SELECT i AS id, if(i %% 10 > 0, 0, 1 + i // 10 %% 20) AS p, if(i %% 10 > 0, md5(i::VARCHAR), repeat('x', 32)) AS text
        FROM range(30000) t(i)) TO '%s'"""
            .formatted(skewed));
    session =
        WriteSession.builder()
            .cores(2)
            .conf("spark.sql.files.maxPartitionBytes", "200k")
            .conf("spark.sql.adaptive.coalescePartitions.minPartitionSize", "1k")
            .listener(
                event -> {
                  if (event.step() == Step.WARNING) {
                    WARNINGS.add(event.call().argument(Call.MESSAGE));
                  }
                })
            .open();
  }

  @AfterAll
  static void close() {
    session.close();
  }

  @ParameterizedTest
  @CsvSource({"parquet, snappy", "csv, none", "json, gzip", "orc, zlib"})
  void smallPartitionsAreOneFileAndALargeOneIsCutEvenly(String format, String codec)
      throws Exception {
    Path out = folder.resolve("out");
    WriteRequest.Builder request =
        gathered().format(format).option("compression", codec).partitionBy("p");
    session.write(
        (format.equals("csv") ? request.option("header", "true") : request).to(out.toString()));

    assertThat(sizes(out.resolve("p=0")))
        .hasSizeGreaterThan(3)
        .allMatch(size -> size <= 1.25 * TARGET && size >= 0.5 * TARGET, "about the target");
    assertThat(sizes(out)).hasSize(sizes(out.resolve("p=0")).size() + 20);
    assertThat(Trees.list(out)).noneMatch(path -> path.contains("shuffle"));
    Path readable = out;
    if (format.equals("orc")) {
      readable = folder.resolve("copy");
      session.write(WriteRequest.from(out.toString()).partitionBy("p").to(readable.toString()));
    }
    assertThat(
            DuckDb.query(
                DIGEST
                    + "read_%s('%s/*/part-*')"
                        .formatted(format.equals("orc") ? "parquet" : format, readable)))
        .isEqualTo(inputDigest());
  }

  @Test
  void aPartitionThatBeliesTheSampleStillKeepsWithinTheLimit() throws Exception {
    Path in = folder.resolve("in.csv");
    Path out = folder.resolve("out");
    DuckDb.execute(
        "COPY (SELECT if(i < 80000, repeat('x', 64), sha256(i::VARCHAR)) AS text FROM range(100000) t(i)) TO '%s'"
            .formatted(in));
    session.write(
        WriteRequest.from(in.toString())
            .targetFileSize(TARGET)
            .conf("spark.sql.files.maxPartitionBytes", "1m")
            .to(out.toString()));

    assertThat(sizes(out)).allMatch(size -> size <= 1.25 * TARGET, "within the limit");
    assertThat(DuckDb.select("count(*), count(DISTINCT text)", out))
        .containsExactly("100000|20001");
  }

  @Test
  void bucketsAreGatheredAndSorted() throws Exception {
    Path out = folder.resolve("out");
    session.write(
        gathered()
            .targetFileSize(1 << 20)
            .bucketBy(4, List.of("id"))
            .sortBy(List.of("text"))
            .to(out.toString()));

    String rows =
        "read_parquet('%s/*.parquet', filename = true, file_row_number = true)".formatted(out);
    assertThat(sizes(out)).hasSize(4);
    assertThat(DuckDb.query(DIGEST + rows)).isEqualTo(inputDigest());
    assertThat(
            DuckDb.query(
                "SELECT id FROM %s QUALIFY text < lag(text) OVER (PARTITION BY filename ORDER BY file_row_number)"
                    .formatted(rows)))
        .isEmpty();
  }

  @Test
  void aTableIsGatheredAndKeepsNoScratch() throws Exception {
    WriteResult result =
        session.write(
            gathered()
                .targetFileSize(8 << 20)
                .partitionBy("p")
                .conf(Settings.WAREHOUSE.key(), folder.toString())
                .to("table:a.b"));

    assertThat(result.written().files()).isEqualTo(21);
    assertThat(DuckDb.query(DIGEST + "'%s/**/*.parquet'".formatted(folder)))
        .isEqualTo(inputDigest());
    assertThat(Trees.list(folder)).noneMatch(path -> path.contains("shuffle"));
  }

  @Test
  void noRowsGiveOneFileAndBadRowsAreSetAsideOnce() throws Exception {
    Path in = Files.writeString(folder.resolve("in.csv"), "id\nx\n");
    WriteResult result =
        session.write(
            WriteRequest.from(in.toString())
                .schema("id INT")
                .badRows(folder.resolve("bad").toString())
                .targetFileSize(TARGET)
                .to(folder.resolve("out").toString()));

    assertThat(result.badRows()).isEqualTo(1);
    assertThat(DuckDb.select("count(id)", folder.resolve("out"))).containsExactly("0");
  }

  @Test
  void aFailureLeavesNothingAndACrashLeavesWhatRecoverLists() throws Exception {
    Path out = folder.resolve("out");
    assertThatThrownBy(
            () ->
                session.write(gathered().schema("id SMALLINT, p INT, text INT").to(out.toString())))
        .isInstanceOf(JobFailedException.class);
    assertThat(out).doesNotExist();

    Files.writeString(
        Files.createDirectories(out.resolve(".writepath-shuffle-dead")).resolve("map-0-0"), "x");
    session.write(gathered().to(out.toString()));
    assertThat(session.recover(out.toString(), Optional.of(Duration.ZERO), false).removed())
        .extracting(Leftover::kind)
        .containsExactly(Leftover.Kind.SHUFFLE_FILES);
  }

  @Test
  void tinyFilesAreRemarkedOnAndADryRunShowsThePartitioning() {
    Path out = folder.resolve("out");
    WARNINGS.clear();
    session.write(WriteRequest.from(skewed.toString()).partitionBy("p").to(out.toString()));
    assertThat(WARNINGS).singleElement().asString().contains("--target-file-size");

    WritePlan plan =
        session
            .write(gathered().mode(SaveMode.APPEND).dryRun().to(out.toString()))
            .plan()
            .orElseThrow();
    assertThat(plan.partitioning())
        .isEqualTo(
            new WritePlan.Partitioning(List.of("p"), OptionalInt.empty(), OptionalLong.of(TARGET)));
    assertThatThrownBy(
            () ->
                session.write(
                    gathered().targetFileSize(128).to(folder.resolve("other").toString())))
        .hasMessageContaining("128m");
  }

  private static WriteRequest.Builder gathered() {
    return WriteRequest.from(skewed.toString()).targetFileSize(TARGET);
  }

  private static List<String> inputDigest() throws SQLException {
    return DuckDb.query(DIGEST + "'" + skewed + "'");
  }

  private static List<Long> sizes(Path folder) throws IOException {
    return Trees.visibleFiles(folder).stream().map(file -> file.toFile().length()).toList();
  }
}
