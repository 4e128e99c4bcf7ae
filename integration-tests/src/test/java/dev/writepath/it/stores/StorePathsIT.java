package dev.writepath.it.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.writepath.driver.WriteSession;
import dev.writepath.event.Step;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.UserJar;
import dev.writepath.it.support.Writepath;
import dev.writepath.job.SaveMode;
import dev.writepath.job.StreamRequest;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every place that takes a path takes one on HDFS and on S3. */
@ParameterizedClass
@MethodSource("dev.writepath.it.stores.TestStore#all")
class StorePathsIT {
  private static final String SCHEMA = "id INT, k STRING";

  private static WriteSession session;
  private static volatile Callable<?> whenPlanned = () -> null;

  @TempDir Path local;

  private final TestStore store;
  private final String root;

  StorePathsIT(TestStore store) {
    this.store = store;
    this.root = store.newFolder();
  }

  @BeforeAll
  static void openSession() {
    WriteSession.Builder builder = WriteSession.builder().cores(2);
    TestStore.all().forEach(store -> store.settings().forEach(builder::conf));
    builder.listener(
        event -> {
          if (event.step() == Step.JOB_PLANNED) {
            assertThatCode(whenPlanned::call).doesNotThrowAnyException();
          }
        });
    session = builder.open();
  }

  @AfterAll
  static void closeSession() {
    session.close();
  }

  @Test
  void eachFormatIsWrittenAndReadAgain() throws Exception {
    put("in/a.csv", rows(0, 1000));
    put("in/b.csv", rows(1000, 2000));
    put("in/c.txt", "not matched");

    WriteResult split =
        session.write(
            rowsOf("in/*.csv")
                .conf("spark.sql.files.maxPartitionBytes", "4k")
                .format("json")
                .option("compression", "gzip")
                .to(at("json")));
    session.write(WriteRequest.from(at("json")).format("orc").partitionBy("k").to(at("orc")));
    session.write(WriteRequest.from(at("orc")).to(at("parquet")));
    session.write(WriteRequest.from(at("parquet")).to(at("out")));

    assertThat(split.tasks()).isEqualTo(4);
    assertThat(select("count(DISTINCT id), sum(id), count(*) FILTER (k = 'k1')", "out"))
        .containsExactly("2000|1999000|1000");
  }

  @Test
  void badRowsAndPartitionsGoWhereTheyAreTold() throws Exception {
    put("in.csv", rows(0, 2) + "oops,k0\n");
    WriteRequest.Builder request =
        rowsOf("in.csv").badRows(at("bad")).partitionBy("k").partitionLocation("k=k1", at("own"));

    session.write(request.to(at("out")).toBuilder().dryRun().to(at("out")));
    assertThat(list("")).hasSize(1);
    session.write(request.to(at("out")));

    assertThat(select("id", "out")).containsExactly("0");
    assertThat(select("id", "own")).containsExactly("1");
    assertThat(DuckDb.query("FROM read_json('%s/*.json*')".formatted(download("bad"))))
        .singleElement()
        .asString()
        .contains(at("in.csv"), "oops");
  }

  @Test
  void aStreamResumesFromItsCheckpoint() throws Exception {
    StreamRequest stream = StreamRequest.availableNow(rowsOf("in").to(at("out")), at("checkpoint"));

    put("in/a.csv", rows(0, 2));
    session.stream(stream, batch -> {});
    put("in/b.csv", rows(2, 3));
    session.stream(stream, batch -> {});

    assertThat(select("id", "out")).containsExactly("0", "1", "2");
    assertThatThrownBy(
            () -> session.write(rowsOf("in").mode(SaveMode.OVERWRITE).to(at("checkpoint"))))
        .hasMessageContaining("would delete the checkpoint");
  }

  @Test
  void anInputThatIsReplacedAfterPlanningFailsTheJob() throws Exception {
    put("in.csv", rows(0, 2));
    whenPlanned =
        () -> {
          whenPlanned = () -> null;
          put("in.csv", rows(2, 4));
          return null;
        };

    assertThatThrownBy(() -> session.write(rowsOf("in.csv").to(at("out"))))
        .hasMessageContaining("in.csv was changed");
  }

  @Test
  void aStreamReadsNoRowTwiceWhenItsFilesChange() throws Exception {
    StreamRequest stream = StreamRequest.availableNow(rowsOf("in").to(at("out")), at("checkpoint"));
    for (int rows : List.of(2, 2, 3)) {
      put("in/a.csv", rows(0, rows));
      session.stream(stream, batch -> {});
    }
    store
        .fileSystem()
        .rename(
            new org.apache.hadoop.fs.Path(at("in/a.csv")),
            new org.apache.hadoop.fs.Path(at("in/b.csv")));

    if (store.toString().equals("hdfs")) {
      session.stream(stream, batch -> {});
    } else {
      assertThatThrownBy(() -> session.stream(stream, batch -> {}))
          .hasMessageContaining("under a new name");
    }
    assertThat(select("id", "out")).containsExactly("0", "1", "2");
  }

  @Test
  void aJarIsFetchedForDriverAndExecutors() throws Exception {
    put("in.csv", rows(0, 2));
    put("mine.jar", Files.readAllBytes(UserJar.of(local, UsersCommitter.class)));

    String printed =
        run(
            "write",
            at("in.csv"),
            at("out"),
            "--schema",
            SCHEMA,
            "--jars",
            at("mine.jar"),
            "--protocol",
            UsersCommitter.class.getName());

    assertThat(printed).contains("UsersCommitter");
    assertThat(select("id", "out")).containsExactly("0", "1");
  }

  @Test
  void aWarehouseNeedsNoDatabase() throws Exception {
    put("in.csv", rows(0, 2));
    put(
        "writes",
        "%s table:db.a --schema '%s'\ntable:db.a table:db.b --partition-by k"
            .formatted(at("in.csv"), SCHEMA));
    List<String> warehouse = List.of("--warehouse", at("lake"));

    run("transaction", at("writes"), warehouse);
    put("more/a.csv", rows(2, 3));
    put("lake/db/b/data/stray.parquet", "left by a job that died");
    session.stream(
        StreamRequest.availableNow(
            rowsOf("more").conf("writepath.warehouse", at("lake")).to("table:db.a"),
            at("checkpoint")),
        batch -> {});

    assertThat(idsByIceberg("db.a")).containsExactlyInAnyOrder(0, 1, 2);
    assertThat(idsByIceberg("db.b")).containsExactlyInAnyOrder(0, 1);
    assertThat(run("recover", "table:db.b", warehouse)).contains("stray.parquet");
    assertThat(run("cat", "table:db.b", warehouse).lines())
        .containsExactlyInAnyOrder("{\"id\":0,\"k\":\"k0\"}", "{\"id\":1,\"k\":\"k1\"}");
    assertThatThrownBy(
            () -> session.write(rowsOf("in.csv").mode(SaveMode.OVERWRITE).to(at("lake"))))
        .hasMessageContaining("would delete the warehouse");
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3:", "s3n:"})
  void aTableOpensUnderEverySpellingOfS3(String scheme) throws Exception {
    assumeTrue(root.startsWith("s3a:"));
    put("in.csv", rows(0, 2));
    String spelt = at("lake").replace("s3a:", scheme);

    session.write(rowsOf("in.csv").conf("writepath.warehouse", spelt).to("table:db.a"));
    session.write(
        WriteRequest.from("table:db.a").conf("writepath.warehouse", at("lake")).to(at("out")));

    assertThat(select("id", "out")).containsExactly("0", "1");
    assertThatThrownBy(
            () ->
                session.write(
                    WriteRequest.from(at("out"))
                        .mode(SaveMode.OVERWRITE)
                        .to(at("out").replace("s3a:", scheme))))
        .hasMessageContaining("would delete the input");
  }

  private List<Object> idsByIceberg(String table) throws IOException {
    FileStatus latest = list("lake/catalog.log").stream().max(FileStatus::compareTo).orElseThrow();
    String metadata;
    try (InputStream in = store.fileSystem().open(latest.getPath())) {
      metadata = new ObjectMapper().readTree(in).path("tables").path(table).asText();
    }
    List<Object> ids = new ArrayList<>();
    try (CloseableIterable<Record> records =
        IcebergGenerics.read(new HadoopTables(store.configuration()).load(metadata)).build()) {
      records.forEach(row -> ids.add(row.getField("id")));
    }
    return ids;
  }

  private String run(Object... arguments) throws Exception {
    Object[] all = Stream.concat(Stream.of(arguments), Stream.of(store.confArguments())).toArray();
    return new Writepath(local).run(all).expectExit(0).out();
  }

  private WriteRequest.Builder rowsOf(String input) {
    return WriteRequest.from(at(input)).inputFormat("csv").schema(SCHEMA);
  }

  private static String rows(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(id -> id + ",k" + id % 2 + "\n")
        .collect(Collectors.joining());
  }

  private String at(String name) {
    return root + "/" + name;
  }

  private void put(String name, String text) throws IOException {
    put(name, text.getBytes(UTF_8));
  }

  private void put(String name, byte[] bytes) throws IOException {
    try (OutputStream out = store.fileSystem().create(new org.apache.hadoop.fs.Path(at(name)))) {
      out.write(bytes);
    }
  }

  private List<FileStatus> list(String name) throws IOException {
    return List.of(store.fileSystem().listStatus(new org.apache.hadoop.fs.Path(at(name))));
  }

  private Path download(String name) throws IOException {
    return store.download(at(name), local.resolve(UUID.randomUUID().toString()));
  }

  private List<String> select(String columns, String name) throws Exception {
    return DuckDb.select(columns, download(name));
  }
}
