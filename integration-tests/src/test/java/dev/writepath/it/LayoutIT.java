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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

/** Buckets, rolling files, concurrent writers and partitions' own locations, on real executors. */
class LayoutIT {
  private static final String CONCURRENT = "spark.sql.maxConcurrentOutputFileWriters";

  private static WriteSession session;

  @TempDir Path folder;
  private Path out;
  private Path elsewhere;

  @BeforeAll
  static void open() {
    session = WriteSession.builder().executors(1).cores(1).open();
  }

  @AfterAll
  static void close() {
    session.close();
  }

  @BeforeEach
  void nameFolders() {
    out = folder.resolve("out");
    elsewhere = folder.resolve("elsewhere");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 11, 100})
  void concurrentWritersGiveTheFilesThatSortingGives(int writers) throws Exception {
    // Keys keep arriving over several batches, so the limit is reached in the middle of one.
    String csv =
        IntStream.range(0, 12_000)
            .mapToObj(id -> id + "," + id * 7 % (1 + id / 1500))
            .collect(Collectors.joining("\n"));
    WriteRequest.Builder request =
        rows(csv).bucketBy(2, List.of("id")).option("maxRecordsPerFile", "700");

    write(request);
    WriteResult result =
        session.write(request.conf(CONCURRENT, "" + writers).to(elsewhere.toString()));

    assertThat(result.written().rows()).isEqualTo(12_000);
    assertThat(files(elsewhere)).hasSizeGreaterThan(16).isEqualTo(files(out));
  }

  @Test
  void aFullFileIsFollowedByAnotherOnlyIfRowsRemain() throws Exception {
    write(
        rows("1,0\n2,0\n3,0\n4,0")
            .partitionBy()
            .option("MAXRECORDSPERFILE", "2")
            .conf("spark.sql.files.maxRecordsPerFile", "1"));

    assertThat(files(out)).containsExactly("part-00000-c000|[1, 2]", "part-00000-c001|[3, 4]");
  }

  @Test
  void sortByOrdersEachBucketEvenWithConcurrentWriters() throws Exception {
    write(
        rows("3,0\n,0\n1,0\n2,1")
            .bucketBy(1, List.of("id"))
            .sortBy(List.of("ID"))
            .conf(CONCURRENT, "9"));

    assertThat(files(out))
        .containsExactly("p=0/part-00000_00000.c000|[NULL, 1, 3]", "p=1/part-00000_00000.c000|[2]");
  }

  @ParameterizedTest
  @CsvSource({
    "INT, 1, P=01",
    "INT, '', p=",
    "INT, '', p=__HIVE_DEFAULT_PARTITION__",
    "STRING, a/b, p=a%2Fb",
    "STRING, 5%, p=5%",
    "'DECIMAL(5,2)', 1.50, p=1.5",
    "DOUBLE, 10000000000, p=1.0E10",
    "BOOLEAN, true, p=TRUE",
    "TIMESTAMP, 2024-01-01T00:00:00Z, p=2024-01-01 05:30:00"
  })
  void aLocationIsFoundHoweverItsPartitionIsSpelt(String type, String value, String partition)
      throws Exception {
    write(
        rows("7," + value)
            .schema("id INT, p " + type)
            .option("timeZone", "+05:30")
            .partitionLocation(partition, elsewhere.toString()));

    assertThat(DuckDb.select("id", elsewhere)).containsExactly("7");
    assertThat(Trees.visibleFiles(out)).isEmpty();
  }

  @Test
  void aStaticOverwriteClearsEveryLocationAndADynamicOneThoseItWrites() throws Exception {
    write(located("1,0\n2,1\n3,2"));
    write(located("4,1").mode(SaveMode.APPEND));
    assertThat(DuckDb.select("id", elsewhere)).containsExactly("2", "3", "4");

    write(located("5,1").mode(SaveMode.OVERWRITE).option("partitionOverwriteMode", "dynamic"));
    assertThat(DuckDb.select("id", elsewhere)).containsExactly("3", "5");
    assertThat(DuckDb.select("id", out)).containsExactly("1");

    // The locations are cleared although this output is new.
    session.write(located("6,2").mode(SaveMode.OVERWRITE).to(folder.resolve("new").toString()));
    assertThat(DuckDb.select("id", elsewhere)).containsExactly("6");
  }

  @Test
  void aLocationMayLieInTheOutput() throws Exception {
    WriteRequest.Builder request =
        rows("1,0\n2,1")
            .partitionLocation("p=0", out + "/p=0")
            .partitionLocation("p=1", out + "/special");

    write(request);
    write(request.mode(SaveMode.OVERWRITE));

    assertThat(files(out))
        .containsExactly("p=0/part-00000.c000|[1]", "special/part-00000.c000|[2]");
  }

  @Test
  void aFailedOverwriteNamesTheLocationsThatItCleared() throws Exception {
    write(located("1,1"));

    assertThatThrownBy(() -> write(located("x,1").mode(SaveMode.OVERWRITE).protocol("v1")))
        .isInstanceOf(JobFailedException.class)
        .hasMessageContaining("old contents of " + elsewhere.resolve("one") + " were deleted");
  }

  @Test
  void twoValuesWithOneNameDoNotReplaceEachOtherInALocation() {
    assertThatThrownBy(
            () ->
                write(
                    rows("1,\n2,A\n3,__HIVE_DEFAULT_PARTITION__")
                        .schema("id INT, p STRING")
                        .partitionLocation("p=", elsewhere.toString())))
        .isInstanceOf(JobFailedException.class)
        .hasMessageContaining("twice");
    assertThat(elsewhere).doesNotExist();
  }

  @Test
  void locationsThatCannotWorkAreRefused() throws Exception {
    Path file = Trees.write(folder.resolve("file"), "text");
    Path raw = Trees.write(elsewhere.resolve("raw/a.csv"), "1,1");
    Path link = Files.createSymbolicLink(folder.resolve("link"), elsewhere);
    Trees.write(folder.resolve("warehouse/catalog.db"), "state");

    assertRefused(at("p=1", file), Condition.OUTPUT_IS_A_FILE);
    assertRefused(at("p=1", file.resolve("under")), Condition.OUTPUT_IS_A_FILE);
    assertRefused(at("p=1", link).inputs(List.of(raw.toString())), Condition.UNSUPPORTED_OVERWRITE);
    assertRefused(at("p=1", folder.resolve("warehouse")), Condition.UNSUPPORTED_OVERWRITE);
    for (Path taken : List.of(folder, out, out.resolve("p=2"), out.resolve("_temporary/x"))) {
      assertRefused(at("p=1", taken), Condition.INVALID_ARGUMENT);
    }
    for (Path shared : List.of(link, elsewhere.resolve("inner"))) {
      assertRefused(
          at("p=1", elsewhere).partitionLocation("p=2", shared.toString()),
          Condition.INVALID_ARGUMENT);
    }
    for (String partition : List.of("p=x", "p", "id=1", "p=1/p=1", "p=1/id=1")) {
      assertRefused(at(partition, elsewhere), Condition.INVALID_ARGUMENT);
    }
    assertRefused(at("q=1", elsewhere), Condition.UNRESOLVED_COLUMN);
    assertRefused(at("p=1", elsewhere).partitionBy(), Condition.INVALID_ARGUMENT);
    assertRefused(
        at("p=1", elsewhere).partitionLocation("p=01", folder + "/b"), Condition.INVALID_ARGUMENT);
    assertRefused(
        rows("1,1")
            .conf(
                "spark.hadoop.fs.viewfs.mounttable.other.link./data", elsewhere.toUri().toString())
            .partitionLocation("p=1", "viewfs://other/data/one"),
        Condition.UNSUPPORTED_FEATURE);
  }

  @Test
  void badLayoutsAreRefusedBeforeAnOverwriteDeletes() throws Exception {
    Trees.write(out.resolve("old"), "old");
    List<String> id = List.of("id");

    assertRefused(rows("").option("maxRecordsPerFile", "many"), Condition.INVALID_OPTION_VALUE);
    assertRefused(rows("").option("timeZone", "Mars/Olympus"), Condition.INVALID_OPTION_VALUE);
    assertRefused(rows("").conf(CONCURRENT, "all"), Condition.INVALID_CONF_VALUE);
    assertRefused(rows("").sortBy(id), Condition.SORT_BY_WITHOUT_BUCKETING);
    assertRefused(rows("").bucketBy(0, id), Condition.INVALID_BUCKET_COUNT);
    assertRefused(rows("").bucketBy(2, List.of()), Condition.INVALID_ARGUMENT);
    assertRefused(rows("").bucketBy(2, List.of("p")), Condition.INVALID_ARGUMENT);
    assertRefused(
        rows("").bucketBy(2, id).sortBy(List.of("q")), Condition.COLUMN_NOT_DEFINED_IN_TABLE);
  }

  private WriteRequest.Builder rows(String csv) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "rows", ".csv"), csv);
    return WriteRequest.from(file.toString()).schema("id INT, p INT").partitionBy("p");
  }

  private WriteRequest.Builder located(String csv) throws IOException {
    return rows(csv)
        .partitionLocation("p=1", elsewhere + "/one")
        .partitionLocation("p=2", elsewhere + "/two");
  }

  private WriteRequest.Builder at(String partition, Path location) throws IOException {
    return rows("1,1").partitionLocation(partition, location.toString());
  }

  private void write(WriteRequest.Builder request) {
    session.write(request.to(out.toString()));
  }

  /** Each file's path, without the job's UUID and the extension, and its ids in order. */
  private static List<String> files(Path root) throws Exception {
    return DuckDb.query(
        """
        SELECT regexp_replace(filename[%d:], '-[0-9a-f]{8}-[0-9a-f-]{27}|.snappy.parquet', '', 'g'),
          list(id ORDER BY file_row_number)::VARCHAR
        FROM read_parquet('%s/**/part-*', filename = true, file_row_number = true, hive_partitioning = false)
        GROUP BY 1 ORDER BY 1
        """
            .formatted(root.toString().length() + 2, root));
  }

  private void assertRefused(WriteRequest.Builder request, Condition condition) throws IOException {
    List<String> before = Trees.list(folder);
    assertThatThrownBy(() -> write(request.mode(SaveMode.OVERWRITE)))
        .isExactlyInstanceOf(WriteException.class)
        .hasMessageEndingWith("Nothing was changed.")
        .extracting(error -> ((WriteException) error).condition())
        .isEqualTo(condition);
    assertThat(Trees.list(folder)).isEqualTo(before);
  }
}
