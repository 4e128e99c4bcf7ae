package dev.writepath.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.driver.WriteSession;
import dev.writepath.event.Call;
import dev.writepath.event.Interceptor;
import dev.writepath.event.Step;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Trees;
import dev.writepath.job.CompactRequest;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Appends and dynamic overwrites leave a folder that another reader can read whole. */
class DestinationIT {
  private static WriteSession session;

  /** Runs once, on the driver's thread, when a job's tasks are done and it has yet to commit. */
  private static final AtomicReference<Runnable> BEFORE_COMMIT = new AtomicReference<>();

  @TempDir Path folder;
  private Path out;

  @BeforeAll
  static void open() {
    session =
        WriteSession.builder()
            .cores(2)
            .conf("writepath.interceptors", Rival.class.getName())
            .open();
  }

  @AfterAll
  static void close() {
    session.close();
  }

  @BeforeEach
  void nameOutput() {
    out = folder.resolve("out");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SQL", "V2"})
  void aWeekOfAppendsKeepsOneSchema(WriteRequest.Api api) throws Exception {
    write(csv("id,zip,price,left_on\n1,01234,1.5,2024-03-01"));
    write(append("id,zip,price,left_on\n2,94110,2,").api(api));
    write(append("PRICE;id;zip;left_on\n2,75;3.0;;31.03.2024").api(api));
    write(append("id,zip\n4,NA").api(api));
    write(json("{'id':5,'zip':10001,'price':null}").mode(SaveMode.APPEND).api(api));

    assertThat(DuckDb.select("*", out))
        .containsExactly(
            "1|01234|1.5|2024-03-01",
            "2|94110|2.0|null",
            "3|null|2.75|2024-03-31",
            "4|NA|null|null",
            "5|10001|null|null");
    assertThat(
            DuckDb.query(
                "SELECT count(DISTINCT (name, type, converted_type)) FROM parquet_schema('%s/*.parquet') WHERE type IS NOT NULL"
                    .formatted(out)))
        .containsExactly("4");
  }

  @Test
  void aValueThatTheFoldersTypeWouldChangeIsRefusedWithARemedyThatWorks() throws Exception {
    write(csv("id,qty\n1,2"));

    assertRefused(append("id,qty\n2,01234"), "its column qty is INT");
    assertRefused(append("id,qty\n2,3").schema("id INT, qty BIGINT"), "its column qty is INT");
    assertRefused(append("id,qty\n2,2.5"), "--column-type 'qty=DOUBLE'");

    session.compact(CompactRequest.of(out.toString()).columnType("qty", "DOUBLE"));
    write(append("id,qty\n2,2.5"));
    assertThat(DuckDb.select("*", out)).containsExactly("1|2.0", "2|2.5");
  }

  @Test
  void aStoredUuidJoinsAColumnOfBytesAsItsBytes() throws Exception {
    write(csv("id\nx").schema("id BINARY"));
    Path uuids = folder.resolve("uuids.parquet");
    DuckDb.execute("COPY (SELECT uuid() AS id) TO '%s'".formatted(uuids));

    write(WriteRequest.from(uuids.toString()).mode(SaveMode.APPEND));

    assertThat(DuckDb.select("octet_length(id)", out)).containsExactly("1", "16");
  }

  @Test
  void nestedColumnsAreMatchedAtEveryDepth() throws Exception {
    write(
        json("{'id':1,'at':{'x':1.5,'tags':[{'k':1}]},'m':{'a':1}}")
            .columnType("m", "MAP<STRING,BIGINT>"));
    write(
        json("{'id':2,'at':{'tags':[],'x':2},'m':{'b':2}}", "{'id':3,'at':{},'m':{}}")
            .mode(SaveMode.APPEND));
    WriteRequest.Builder more = json("{'id':4,'at':{'y':true}}").mode(SaveMode.APPEND);

    assertRefused(more, "at.y");
    assertThat(DuckDb.select("id, \"at\".x, len(\"at\".tags), cardinality(m)", out))
        .containsExactly("1|1.5|1|1", "2|2.0|0|1", "3|null|null|0");
    write(more.option("mergeSchema", "true"));
    write(json("{'id':5,'at':{'y':false}}").mode(SaveMode.APPEND));
    assertThat(unionByName("id, \"at\".y")).endsWith("4|true", "5|false");
  }

  @Test
  void aColumnThatWasMergedIsKnownHoweverManyAppendsFollow() throws Exception {
    write(csv("id,p\n0,a").partitionBy("p"));
    write(append("id,p,zip\n1,b,01234").option("mergeSchema", "true"));
    for (int id = 2; id < 12; id++) {
      write(append("id,p\n" + id + ",a"));
    }
    write(append("id,p,zip\n12,c,94110"));

    assertThat(unionByName("DISTINCT typeof(zip)")).containsExactly("VARCHAR");
  }

  @Test
  void aCsvFolderKeepsItsHeaderDelimiterAndOrder() throws Exception {
    write(csv("name,city\nada,Rome").format("csv").option("header", "true").option("sep", ";"));
    write(append("city,name\nOslo,bob"));

    assertThat(texts()).containsExactlyInAnyOrder("name;city\nada;Rome\n", "name;city\nbob;Oslo\n");
  }

  @Test
  void equalFirstRowsAreNotTakenForAHeader() throws Exception {
    for (int i = 0; i < 3; i++) {
      write(append("name,city\nada,Rome\nbob,Oslo").format("csv"));
    }

    assertThat(texts()).hasSize(3).containsOnly("ada,Rome\nbob,Oslo\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFolderOfAnotherWriterIsJoined(boolean filesHoldPartitions) throws Exception {
    DuckDb.execute(
        "COPY (FROM (VALUES (1::BIGINT, 'New York'), (2, 'Łódź'), (3, 'Oslo')) t(id, city)) TO '%s' (FORMAT parquet, PARTITION_BY city, WRITE_PARTITION_COLUMNS %s)"
            .formatted(out, filesHoldPartitions));

    write(dynamic("id,city\n4,New York\n5,Łódź"));

    assertThat(DuckDb.select("id, city", out)).containsExactly("3|Oslo", "4|New York", "5|Łódź");
    assertThat(
            DuckDb.query(
                "SELECT DISTINCT count(*) FROM parquet_schema('%s/*/*.parquet') WHERE type IS NOT NULL GROUP BY file_name"
                    .formatted(out)))
        .containsExactly(filesHoldPartitions ? "2" : "1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"journal", "v1"})
  void aDynamicOverwriteReplacesAValueUnderEachOfItsSpellings(String protocol) throws Exception {
    write(csv("id,size\n1,2\n2,3").partitionBy("size"));
    write(append("id,size\n3,2\n4,2.5"));
    assertThat(Trees.list(out)).contains("size=2/", "size=2.0/");

    write(dynamic("id,size\n5,2").protocol(protocol));

    assertThat(DuckDb.select("id", out)).containsExactly("2", "4", "5");
  }

  @ParameterizedTest
  @CsvSource({"parquet, safe", "parquet, spark", "csv, safe", "json, spark", "orc, safe"})
  void onlyTheSameBucketsAreAdded(String format, String defaults) throws Exception {
    String rows =
        "id,qty\n"
            + IntStream.range(0, 60)
                .mapToObj(id -> id + "," + id % 7)
                .collect(Collectors.joining("\n"));
    WriteRequest.Builder plain = append(rows).format(format).conf("writepath.defaults", defaults);
    WriteRequest unbucketed = plain.to(out.toString());
    write(plain.bucketBy(4, List.of("id")));
    write(plain.bucketBy(4, List.of("id")));

    assertRefused(plain.bucketBy(8, List.of("id")), "8 buckets by id");
    assertRefused(plain.bucketBy(2, List.of("id")), "2 buckets by id");
    assertRefused(plain.bucketBy(4, List.of("qty")), "4 buckets by qty");
    assertRefused(unbucketed.toBuilder(), "in buckets");
    write(unbucketed.toBuilder().mode(SaveMode.OVERWRITE));
    assertRefused(plain.bucketBy(4, List.of("id")), "in no bucket");
  }

  @Test
  void aFirstAppendThatLosesTheRaceTakesTheWinnersLayout() throws Exception {
    beforeCommit(append("id,zip,shop\n1,01234,east").partitionBy("shop"));

    write(append("id,zip,shop\n2,94110,west"));

    assertThat(DuckDb.select("id, zip, shop", out)).containsExactly("1|01234|east", "2|94110|west");
    assertThat(Trees.list(out)).noneMatch(path -> path.startsWith(".") || path.startsWith("part-"));
  }

  @Test
  void aFirstAppendThatContradictsTheWinnerIsRefused() throws Exception {
    beforeCommit(append("id,qty\n1,2"));

    assertThatThrownBy(() -> write(append("id,qty\n2,2.5"))).hasMessageContaining("qty is INT");
    assertThat(DuckDb.select("*", out)).containsExactly("1|2");
  }

  @Test
  void aDynamicOverwriteSparesPartitionsThatAppearedWhileItRan() throws Exception {
    beforeCommit(append("id,shop\n1,east\n2,west").partitionBy("shop"));

    write(dynamic("id,shop\n3,east"));

    assertThat(DuckDb.select("id, shop", out)).containsExactly("2|west", "3|east");
  }

  @Test
  void ofTwoPlainWritesToANewFolderOneIsRefused() throws Exception {
    beforeCommit(csv("id\n1"));

    assertThatThrownBy(() -> write(csv("id\n2"))).hasMessageContaining("Another job wrote");
    assertThat(DuckDb.select("id", out)).containsExactly("1");
  }

  @Test
  void aFailedOverwriteKeepsTheOldRows() throws Exception {
    write(csv("id\n1"));

    assertThatThrownBy(() -> write(csv("id\nx").schema("id INT").mode(SaveMode.OVERWRITE)))
        .hasMessageEndingWith("Nothing was published.");
    assertThat(DuckDb.select("id", out)).containsExactly("1");
  }

  @Test
  void aRefusalAfterFinishingAnotherJobsCommitDoesNotClaimThatNothingChanged() throws Exception {
    Trees.write(out.resolve(".journal-staging-j/a/x.csv"), "1\n");
    Trees.write(out.resolve(".journal-v1-0-r.intent"), "");
    Trees.write(
        out.resolve(".journal-v1-0-r.decision"),
        "writepath-journal 1\nplan\tWRITE\nstaging\t.journal-staging-j\nmove\t.journal-staging-j/a/x.csv\tx.csv\nend\n");

    assertThatThrownBy(() -> write(csv("id\n2")))
        .hasMessageContaining("earlier job's decided commit")
        .hasMessageNotContaining("Nothing was changed");
    assertThat(Trees.list(out)).containsExactly("_SUCCESS", "x.csv");
  }

  /** Lets another job commit first. */
  public static final class Rival implements Interceptor {
    public Rival(Settings settings) {}

    @Override
    public <T> T intercept(Call call, IoCallable<T> proceed) throws IOException {
      Runnable rival = call.step() == Step.COMMIT_JOB ? BEFORE_COMMIT.getAndSet(null) : null;
      if (rival != null) {
        CompletableFuture.runAsync(rival).join();
      }
      return proceed.call();
    }
  }

  private void beforeCommit(WriteRequest.Builder rival) {
    BEFORE_COMMIT.set(() -> write(rival));
  }

  private List<String> unionByName(String columns) throws SQLException {
    return DuckDb.query(
        "SELECT %s FROM read_parquet('%s/**/*.parquet', union_by_name = true) ORDER BY ALL"
            .formatted(columns, out));
  }

  private List<String> texts() throws IOException {
    List<String> texts = new ArrayList<>();
    for (Path file : Trees.visibleFiles(out)) {
      texts.add(Files.readString(file));
    }
    return texts;
  }

  private WriteRequest.Builder csv(String text) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "in", ".csv"), text + "\n");
    return WriteRequest.from(file.toString()).inputOption("header", "true");
  }

  private WriteRequest.Builder json(String... rows) throws IOException {
    Path file = Files.createTempFile(folder, "in", ".jsonl");
    Files.writeString(file, String.join("\n", rows).replace('\'', '"'));
    return WriteRequest.from(file.toString());
  }

  private WriteRequest.Builder append(String text) throws IOException {
    return csv(text).mode(SaveMode.APPEND);
  }

  private WriteRequest.Builder dynamic(String text) throws IOException {
    return csv(text).mode(SaveMode.OVERWRITE).option("partitionOverwriteMode", "dynamic");
  }

  private void write(WriteRequest.Builder request) {
    assertThat(session.write(request.to(out.toString())).status())
        .isEqualTo(WriteResult.Status.COMMITTED);
  }

  private void assertRefused(WriteRequest.Builder request, String naming) throws IOException {
    List<String> before = Trees.list(out);
    assertThatThrownBy(() -> write(request))
        .isExactlyInstanceOf(WriteException.class)
        .hasMessageContaining(naming)
        .hasMessageEndingWith("Nothing was changed.");
    assertThat(Trees.list(out)).isEqualTo(before);
  }
}
