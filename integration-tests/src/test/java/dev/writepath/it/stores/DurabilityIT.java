package dev.writepath.it.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.driver.WriteSession;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Seam;
import dev.writepath.event.Step;
import dev.writepath.it.support.Trees;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Settings;
import dev.writepath.job.StreamRequest;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a commit names is synced before the commit counts, and before old files go. */
class DurabilityIT {
  private static final List<Call> CALLS = new CopyOnWriteArrayList<>();
  private static WriteSession session;

  @TempDir Path folder;

  @BeforeAll
  static void open() {
    session =
        WriteSession.builder()
            .cores(2)
            .conf(Seam.STORE_EVENTS.key(), "true")
            .listener(DurabilityIT::hear)
            .open();
  }

  @AfterAll
  static void close() {
    session.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"SQL", "V2"})
  void anOverwriteSyncsItsFilesThenItsDestinationThenItsRemovals(WriteRequest.Api api)
      throws IOException {
    String out = folder.resolve("new/out").toString();
    session.write(rows().partitionBy("p").to(out));
    CALLS.clear();

    session.write(rows().api(api).mode(SaveMode.OVERWRITE).to(out));

    assertOrder(
        "sync .*staging.*/part-.*",
        "putIfAbsent .*decision",
        "rename .*/part-.*",
        "sync .*/out",
        "delete .*/p=a/part-.*",
        "sync .*/out",
        "delete .*intent");
    assertOrder("sync .*/attempt_[^/]*", "putIfAbsent .*decision");
    assertOrder("sync .*/new", "putIfAbsent .*decision");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTableSyncsDataAndMetadataBeforeItsPointerMoves(boolean onHdfs) throws IOException {
    String warehouse = onHdfs ? TestStore.hdfs().newFolder() : folder.resolve("lake").toString();
    CALLS.clear();

    session.write(
        on(onHdfs, rows()).partitionBy("p").conf("writepath.warehouse", warehouse).to("table:d.t"));

    List<String> files = List.of(".parquet", "-m0.avro", "/snap-.*.avro", ".metadata.json");
    List<String> folders =
        onHdfs ? List.of() : List.of("/p=a", "/data", "/metadata", "/d/t", "/lake");
    Stream.concat(files.stream(), folders.stream())
        .forEach(path -> assertOrder("sync .*" + path, "swapPointers .*"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStreamSyncsABatchBeforeItLogsIt(boolean onHdfs) throws IOException {
    String out = onHdfs ? TestStore.hdfs().newFolder() : folder.resolve("out").toString();
    WriteRequest write = on(onHdfs, rows()).partitionBy("p").to(out);
    CALLS.clear();

    session.stream(
        new StreamRequest(write, folder.resolve("state").toString(), true, Duration.ZERO),
        batch -> {});

    assertOrder("sync .*/p=a/part-.*", "putIfAbsent .*/_spark_metadata/0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "csv"})
  void onHdfsEachFileIsSyncedWhileItIsOpen(String format) throws IOException {
    CALLS.clear();

    session.write(on(true, rows()).format(format).to(TestStore.hdfs().newFolder()));

    assertOrder("sync hdfs:.*/part-.*", "putIfAbsent .*decision");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void scratchDataAndHadoopsCommittersAreNotSynced(boolean onHdfs) throws IOException {
    String out = onHdfs ? TestStore.hdfs().newFolder() : folder.resolve("out").toString();
    CALLS.clear();

    session.write(on(onHdfs, rows()).conf(Settings.SYNC.key(), "false").to(out));
    session.write(on(onHdfs, rows()).protocol("v1").mode(SaveMode.APPEND).to(out));

    assertThat(CALLS).extracting(Call::step).contains(Step.RENAME).doesNotContain(Step.SYNC);
  }

  /** A call is heard of once it has ended. */
  private static void hear(Event event) {
    if (event.step().layer() == Step.Layer.STORE) {
      CALLS.add(event.call());
    }
  }

  private static void assertOrder(String... patterns) {
    List<String> calls =
        CALLS.stream()
            .map(call -> call.step().label() + " " + call.arguments().get(Call.PATH))
            .toList();
    int next = 0;
    for (String call : calls) {
      next += next < patterns.length && call.matches(patterns[next]) ? 1 : 0;
    }
    assertThat(List.of(patterns).subList(next, patterns.length))
        .as("not found in order among %s", calls)
        .isEmpty();
  }

  private WriteRequest.Builder rows() throws IOException {
    Trees.write(folder.resolve("in/a.csv"), "id,p\n1,a\n2,b\n");
    return WriteRequest.from(folder.resolve("in").toString());
  }

  private static WriteRequest.Builder on(boolean hdfs, WriteRequest.Builder write) {
    if (hdfs) {
      TestStore.hdfs().settings().forEach(write::conf);
    }
    return write;
  }
}
