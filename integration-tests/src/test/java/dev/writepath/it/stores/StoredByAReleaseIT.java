package dev.writepath.it.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.driver.WriteSession;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Trees;
import dev.writepath.it.support.Writepath;
import dev.writepath.job.SaveMode;
import dev.writepath.job.StreamRequest;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.bench.BenchReport;
import dev.writepath.lab.bench.BenchRun;
import dev.writepath.lab.bench.Comparison;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What users stored with a released version opens whole, and goes on. */
class StoredByAReleaseIT {
  private static final String MOUNT = "viewfs://stored/data";
  private static WriteSession session;

  @TempDir static Path disk;

  @BeforeAll
  static void unpack() throws Exception {
    for (String name : filesOf("disk")) {
      Files.createDirectories(disk.resolve(name).getParent());
      Files.copy(fixture("disk").resolve(name), disk.resolve(name));
    }
    // The checkpoints have these times, and git keeps none.
    Files.setLastModifiedTime(disk.resolve("in/a.csv"), FileTime.fromMillis(1_767_225_600_000L));
    Files.setLastModifiedTime(disk.resolve("in/b.csv"), FileTime.fromMillis(1_767_225_660_000L));
    Trees.write(disk.resolve("in/c.csv"), "id,shop\n4,west\n");
    session =
        WriteSession.builder()
            .conf("spark.hadoop.fs.viewfs.mounttable.stored.link./data", disk.toUri().toString())
            .open();
  }

  @AfterAll
  static void close() {
    session.close();
  }

  @Test
  void aStreamGoesOnWithTheFilesThatAreNew() throws Exception {
    assertThat(stream(input().to(MOUNT + "/stream"), "checkpoint")).isEqualTo(1);

    assertThat(idsIn(WriteRequest.from(MOUNT + "/stream"))).containsExactly("1", "2", "3", "4");
  }

  @Test
  void aStreamIntoATableGoesOnAndTheTableIsRead() throws Exception {
    assertThat(stream(inLake(input()).to("table:shop.streamed"), "table-checkpoint")).isEqualTo(1);

    assertThat(idsIn(inLake(WriteRequest.from("table:shop.streamed"))))
        .containsExactly("1", "2", "3", "4");
  }

  @Test
  void aSavedBenchmarkKeepsItsFiguresAndCanBeCompared() throws Exception {
    BenchReport saved = BenchReport.read(fixture("bench.json"));

    assertThat(saved.runs()).extracting(BenchRun::protocol).containsExactly("v1", "journal");
    assertThat(saved.runs().get(0).rowsPerSecond()).isEqualTo(234.943361);
    assertThat(saved.runs()).allMatch(run -> run.writers() == 1 && run.samples().size() == 2);
    assertThat(Comparison.of(saved, saved).changes())
        .hasSize(2)
        .allMatch(change -> change.speedup() == 1 && change.pValue() > 0.99);
  }

  @Test
  void aDecidedCommitIsRecovered() throws Exception {
    Path decided = disk.resolve("decided");

    new Writepath(disk).run("recover", decided).expectExit(0);

    assertThat(DuckDb.select("id", decided)).containsExactly("3", "4");
    assertThat(Trees.list(decided)).noneMatch(name -> name.startsWith("."));
  }

  @Test
  void aWarehouseOnS3TakesAnAppendAndIsRead() throws Exception {
    TestStore s3 = TestStore.s3();
    for (String name : filesOf("s3")) {
      try (OutputStream out =
          s3.fileSystem().create(new org.apache.hadoop.fs.Path("/stored/" + name))) {
        Files.copy(fixture("s3").resolve(name), out);
      }
    }
    WriteRequest.Builder append = WriteRequest.from(disk + "/in/c.csv").mode(SaveMode.APPEND);
    WriteRequest.Builder read = WriteRequest.from("table:shop.orders");
    for (WriteRequest.Builder request : List.of(append, read)) {
      s3.settings()
          .forEach(request.conf("writepath.warehouse", "s3a://writepath/stored/lake")::conf);
    }

    session.write(append.to("table:shop.orders"));

    assertThat(idsIn(read)).containsExactly("1", "2", "4");
  }

  private static WriteRequest.Builder input() {
    return WriteRequest.from(MOUNT + "/in").schema("id INT, shop STRING").partitionBy("shop");
  }

  private static WriteRequest.Builder inLake(WriteRequest.Builder request) {
    return request
        .conf("writepath.warehouse", MOUNT + "/lake")
        .conf("writepath.catalog", "jdbc:sqlite:" + disk.resolve("catalog.db"));
  }

  /** Returns the rows that this run committed. */
  private static long stream(WriteRequest write, String checkpoint) {
    StreamRequest request = new StreamRequest(write, MOUNT + "/" + checkpoint, true, Duration.ZERO);
    return session.stream(request, batch -> {}).written().rows();
  }

  private static List<String> idsIn(WriteRequest.Builder source) throws Exception {
    Path copy = disk.resolve("copy-" + UUID.randomUUID());
    session.write(source.to(copy.toString()));
    return DuckDb.select("id", copy);
  }

  private static List<String> filesOf(String folder) throws Exception {
    return Trees.list(fixture(folder)).stream().filter(name -> !name.endsWith("/")).toList();
  }

  private static Path fixture(String folder) throws URISyntaxException {
    return Path.of(StoredByAReleaseIT.class.getResource("/stored-by-caf44d3/" + folder).toURI());
  }
}
