package dev.writepath.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.driver.WriteSession;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Trees;
import dev.writepath.job.Condition;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.job.WriteResult.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java API: many jobs on one set of executors. */
class WriteSessionIT {
  private static WriteSession session;

  @TempDir Path folder;
  private Path out;

  @BeforeAll
  static void open() {
    session = WriteSession.builder().executors(2).cores(1).open();
  }

  @AfterAll
  static void close() {
    try (WriteSession closing = session) {
      assertThat(closing.executors()).as("executors used by all jobs").hasSize(2);
    }
  }

  @BeforeEach
  void nameOutput() {
    out = folder.resolve("out");
  }

  @Test
  void eachSaveModeDoesWhatSparksDoes() throws Exception {
    session.write(rows("1,a").to(out.toString()));
    assertRefused(rows("2,a").to(out.toString()), Condition.PATH_ALREADY_EXISTS);
    assertThat(session.write(rows("3,a").mode(SaveMode.IGNORE).to(out.toString())).status())
        .isEqualTo(Status.SKIPPED);
    session.write(rows("4,a").mode(SaveMode.APPEND).to(out.toString()));
    assertThat(DuckDb.select("id", out)).containsExactly("1", "4");

    session.write(rows("5,a").mode(SaveMode.OVERWRITE).to(out.toString()));
    assertThat(DuckDb.select("id", out)).containsExactly("5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SQL", "V2"})
  void aWriteThatIsTurnedAwayInfersNoTypes(WriteRequest.Api api) throws Exception {
    Path damaged = Files.writeString(folder.resolve("in.json"), "{\"id\":1}\n{\"id\":");
    WriteRequest.Builder write = WriteRequest.from(damaged.toString()).api(api);
    assertThatThrownBy(() -> session.write(write.to(out.toString())))
        .hasMessageContaining("line 2");
    Files.createDirectory(out);

    assertRefused(write.to(out.toString()), Condition.PATH_ALREADY_EXISTS);
    WriteResult skipped = session.write(write.mode(SaveMode.IGNORE).to(out.toString()));
    assertThat(skipped.status()).isEqualTo(Status.SKIPPED);
    assertThat(skipped.protocol()).isEqualTo("journal");

    Files.delete(damaged);
    assertRefused(write.to(out.toString()), Condition.PATH_NOT_FOUND);
  }

  @Test
  void jobsRunAtOnceFromSeveralThreads() throws Exception {
    List<CompletableFuture<WriteResult>> jobs = new ArrayList<>();
    for (int id = 0; id < 4; id++) {
      WriteRequest request = rows(id + ",a").to(out.resolve("job" + id).toString());
      jobs.add(
          CompletableFuture.supplyAsync(
              () -> session.write(request), job -> new Thread(job).start()));
    }

    assertThat(jobs).allSatisfy(job -> assertThat(job.join().attempts()).isEqualTo(1));
    assertThat(DuckDb.select("id", out)).containsExactly("0", "1", "2", "3");
  }

  @Test
  void splitsOfOneFileAddUpToItsRows() throws Exception {
    String text =
        IntStream.range(0, 500)
            .mapToObj(id -> id + ",\"two\nlines\"")
            .collect(Collectors.joining("\n"));

    WriteResult result =
        session.write(
            rows(text).conf("spark.sql.files.maxPartitionBytes", "1k").to(out.toString()));

    assertThat(result.tasks()).isEqualTo(text.length() / 1024 + 1);
    assertThat(DuckDb.select("count(*), sum(id), count(DISTINCT p)", out))
        .containsExactly("500|124750|1");
  }

  @Test
  void anOverwriteSparesItsInputHoweverItIsReached() throws Exception {
    Path inside = Trees.write(out.resolve("raw/a.csv"), "1,a");
    Path outside = Trees.write(folder.resolve("raw/a.csv"), "1,a");
    Path linkToOutput = Files.createSymbolicLink(folder.resolve("alias"), out);
    Path linkToInside = Files.createSymbolicLink(folder.resolve("raw/b.csv"), inside);
    Path linkInOutput = Files.createSymbolicLink(out.resolve("link.csv"), outside);

    assertRefused(overwrite(inside, out), Condition.UNSUPPORTED_OVERWRITE);
    assertRefused(overwrite(inside, linkToOutput), Condition.UNSUPPORTED_OVERWRITE);
    assertRefused(overwrite(linkToInside.getParent(), out), Condition.UNSUPPORTED_OVERWRITE);
    assertRefused(overwrite(linkInOutput, out), Condition.UNSUPPORTED_OVERWRITE);
    assertRefused(
        overwrite(inside.getParent(), inside.getParent()), Condition.UNSUPPORTED_OVERWRITE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"deep/warehouse/catalog.db", "checkpoint/metadata checkpoint/offsets/0"})
  void anOverwriteSparesWarehousesAndCheckpoints(String files) throws Exception {
    for (String file : files.split(" ", -1)) {
      Trees.write(out.resolve(file), "state");
    }
    assertRefused(
        rows("1,a").mode(SaveMode.OVERWRITE).to(out.toString()), Condition.UNSUPPORTED_OVERWRITE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void aDeclaredColumnThatNoFileHasIsRefused(String format) throws Exception {
    String in = folder.resolve("stored").toString();
    session.write(rows("1,a").format(format).partitionBy("p").to(in));

    assertThatThrownBy(
            () ->
                session.write(WriteRequest.from(in).schema("key INT, p STRING").to(out.toString())))
        .hasMessageContainingAll("declares key,", "The input has: id.", in);
    session.write(WriteRequest.from(in).schema("id INT, p STRING").to(out.toString()));
    assertThat(DuckDb.select("p", out)).containsExactly("a");
  }

  @Test
  void badRowsMayNotGoWhereAGlobWouldReadThem() throws Exception {
    Trees.write(folder.resolve("logs/day1/a.jsonl"), "{\"id\":1}\n");
    WriteRequest.Builder write = WriteRequest.from(folder + "/logs/*/*.jsonl");

    assertRefused(
        write.badRows(folder + "/logs/bad").to(out.toString()), Condition.INVALID_ARGUMENT);
    session.write(write.badRows(folder + "/logs").to(out.toString()));
    assertThat(DuckDb.select("id", out)).containsExactly("1");
  }

  @Test
  void whatCannotWorkIsRefusedBeforeAnOverwriteDeletes() throws Exception {
    Path old = Trees.write(out.resolve("old"), "old");
    WriteRequest base = rows("1,a").mode(SaveMode.OVERWRITE).to(out.toString());
    String to = out.toString();

    assertRefused(base.toBuilder().to(old.toString()), Condition.OUTPUT_IS_A_FILE);
    assertRefused(base.toBuilder().to(old + "/under"), Condition.OUTPUT_IS_A_FILE);
    assertRefused(
        base.toBuilder().inputs(List.of(folder + "/no*.csv")).to(to), Condition.PATH_NOT_FOUND);
    assertRefused(base.toBuilder().schema("id INT p").to(to), Condition.PARSE_SYNTAX_ERROR);
    assertRefused(
        base.toBuilder().schema("id INT, ID INT").to(to), Condition.COLUMN_ALREADY_EXISTS);
    assertRefused(base.toBuilder().partitionBy("q").to(to), Condition.UNRESOLVED_COLUMN);
    assertRefused(
        base.toBuilder().partitionBy("p", "id").to(to),
        Condition.ALL_PARTITION_COLUMNS_NOT_ALLOWED);
    assertRefused(base.toBuilder().format("nosuch").to(to), Condition.DATA_SOURCE_NOT_FOUND);
    assertRefused(
        base.toBuilder().option("compression", "nosuch").to(to), Condition.CODEC_NOT_AVAILABLE);
    assertRefused(base.toBuilder().protocol("nosuch").to(to), Condition.CANNOT_LOAD_CLASS);
    assertRefused(
        base.toBuilder().conf("spark.task.maxFailures", "0").to(to), Condition.INVALID_CONF_VALUE);
  }

  @Test
  void anExplicitSettingBeatsThePreset() throws Exception {
    WriteRequest request =
        rows("1,a")
            .protocol("v1")
            .conf("spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version", "2")
            .to(out.toString());

    assertThat(session.write(request).protocol()).isEqualTo("v2");
  }

  @Test
  void aFailedOverwriteSaysThatTheOldRowsAreGone() throws Exception {
    session.write(rows("1,a").to(out.toString()));
    WriteRequest damaged = rows("x,a").mode(SaveMode.OVERWRITE).protocol("v1").to(out.toString());

    assertThatThrownBy(() -> session.write(damaged))
        .isInstanceOf(JobFailedException.class)
        .hasMessageContaining("old contents of " + out + " were deleted");
  }

  private WriteRequest.Builder rows(String csv) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "rows", ".csv"), csv);
    return WriteRequest.from(file.toString()).schema("id INT, p STRING");
  }

  private static WriteRequest overwrite(Path input, Path output) {
    return WriteRequest.from(input.toString())
        .schema("id INT, p STRING")
        .mode(SaveMode.OVERWRITE)
        .to(output.toString());
  }

  private void assertRefused(WriteRequest request, Condition condition) throws IOException {
    List<String> before = Trees.list(folder);
    assertThatThrownBy(() -> session.write(request))
        .isExactlyInstanceOf(WriteException.class)
        .hasMessageEndingWith("Nothing was changed.")
        .extracting(error -> ((WriteException) error).condition())
        .isEqualTo(condition);
    assertThat(Trees.list(folder)).isEqualTo(before);
  }
}
