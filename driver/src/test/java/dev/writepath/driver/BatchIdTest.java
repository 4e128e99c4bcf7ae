package dev.writepath.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.driver.cluster.ThreadLauncher;
import dev.writepath.event.Call;
import dev.writepath.event.Interceptor;
import dev.writepath.event.Step;
import dev.writepath.executor.task.WriteTasks;
import dev.writepath.job.CompactRequest;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.SaveMode;
import dev.writepath.job.StreamRequest;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.job.WriteResult.Status;
import dev.writepath.store.IoCallable;
import dev.writepath.store.IoRunnable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes with batch ids, to a folder and to a table, with the executor in this process. */
class BatchIdTest {
  private static final String ODD_KEY = "../a b\n%2F:\u00e9*" + "x".repeat(300);
  private static final AtomicInteger TABLES = new AtomicInteger();
  private static final AtomicReference<Fault> FAULT = new AtomicReference<>();
  private static WriteSession session;

  @TempDir Path folder;
  private String output = "";

  private record Fault(Predicate<Call> at, IoRunnable action, boolean repeats) {}

  /** Runs the fault before the call that it waits for. */
  public static final class Hook implements Interceptor {
    @Override
    public <T> T intercept(Call call, IoCallable<T> proceed) throws IOException {
      Fault fault = FAULT.get();
      if (fault != null
          && fault.at().test(call)
          && (fault.repeats() || FAULT.compareAndSet(fault, null))) {
        fault.action().run();
      }
      return proceed.call();
    }
  }

  @BeforeAll
  static void open(@TempDir Path scratch) {
    session =
        WriteSession.builder()
            .cores(1)
            .launcher(new ThreadLauncher(scratch, WriteTasks::prepare))
            .warehouse(scratch + "/lake")
            .conf("writepath.interceptors", Hook.class.getName())
            .open();
  }

  @AfterAll
  static void close() {
    session.close();
  }

  @AfterEach
  void disarm() {
    FAULT.set(null);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRerunIsSkippedInEveryModeWithoutItsInput(boolean table) throws IOException {
    choose(table);
    assertThat(write(batch(1, ODD_KEY)).status()).isEqualTo(Status.COMMITTED);

    for (SaveMode mode : SaveMode.values()) {
      WriteResult rerun =
          write(WriteRequest.from(folder + "/gone.csv").batchId(ODD_KEY).mode(mode));
      assertThat(rerun.status()).isEqualTo(Status.SKIPPED);
      assertThat(rerun.skippedBatches()).containsExactly(ODD_KEY);
    }
    assertThat(write(batch(1, ODD_KEY).dryRun()).plan().orElseThrow().skips()).isTrue();
    write(batch(2, ODD_KEY.toUpperCase(Locale.ROOT)));
    assertThat(ids()).containsExactlyInAnyOrder(1, 2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aKeyOutlivesAnOverwriteACompactionAndExpiry(boolean table) throws IOException {
    choose(table);
    write(batch(1, "monday"));
    WriteRequest.Builder overwrite = batch(2, "tuesday").mode(SaveMode.OVERWRITE);
    write(table ? overwrite.option("overwriteSchema", "true") : overwrite);
    write(batch(3, "wednesday"));
    assertThat(session.compact(CompactRequest.of(output)).status()).isEqualTo(Status.COMMITTED);
    if (table) {
      assertThat(session.expire(output, Duration.ZERO, /* dryRun= */ false).snapshots()).hasSize(3);
    }

    assertThat(write(batch(1, "monday")).status()).isEqualTo(Status.SKIPPED);
    assertThat(write(batch(3, "wednesday")).status()).isEqualTo(Status.SKIPPED);
    assertThat(ids()).containsExactlyInAnyOrder(2, 3);
  }

  @ParameterizedTest
  @CsvSource({
    "false,APPEND",
    "false,ERROR_IF_EXISTS",
    "false,OVERWRITE",
    "true,APPEND",
    "true,ERROR_IF_EXISTS"
  })
  void theCopyThatLosesARaceIsSkipped(boolean table, SaveMode mode) throws IOException {
    choose(table);
    WriteRequest.Builder rival = batch(1, "monday").mode(mode);
    FAULT.set(
        new Fault(
            call -> call.step() == Step.COMMIT_JOB,
            () ->
                CompletableFuture.runAsync(
                        () -> write(rival),
                        task -> new Thread(null, task, "rival", 0, false).start())
                    .join(),
            /* repeats= */ false));

    assertThat(write(batch(2, "monday").mode(mode)).skippedBatches()).containsExactly("monday");

    assertThat(ids()).containsExactly(1);
    assertThat(session.recover(output, Optional.empty(), /* dryRun= */ true).kept()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"_BATCH", "part-"})
  void aRerunFinishesACommitWhoseOutcomeWasUnknown(String stuckFile) throws IOException {
    choose(/* table= */ false);
    FAULT.set(
        new Fault(
            call -> call.step() == Step.RENAME && call.argument(Call.PATH).contains(stuckFile),
            () -> {
              throw new IOException("The store is down");
            },
            /* repeats= */ true));
    WriteRequest.Builder monday = batch(1, "monday");
    assertThatThrownBy(() -> write(monday))
        .isInstanceOfSatisfying(
            JobFailedException.class,
            e -> assertThat(e.result().status()).isEqualTo(Status.UNKNOWN));
    FAULT.set(null);

    assertThat(write(monday).status()).isEqualTo(Status.SKIPPED);
    assertThat(ids()).containsExactly(1);
  }

  @Test
  void aTransactionSkipsOnlyTheWritesThatItsTableHad() throws IOException {
    choose(/* table= */ true);
    write(batch(1, "monday"));
    List<WriteRequest> writes =
        List.of(
            batch(1, "monday").to(output),
            batch(2, "tuesday").to(output),
            batch(3, "tuesday").to(output));

    WriteResult partly = session.transaction(writes);

    assertThat(partly.status()).isEqualTo(Status.COMMITTED);
    assertThat(partly.skippedBatches()).containsExactly("monday");
    assertThat(session.transaction(writes).status()).isEqualTo(Status.SKIPPED);
    assertThat(ids()).containsExactlyInAnyOrder(1, 2, 3);
  }

  @Test
  void theMarkerHasItsDocumentedPlaceAndVersion() throws IOException {
    choose(/* table= */ false);
    write(batch(1, "2024-03-04"));

    String hash = "abdc8adcd4f57e1e96b620ccfa389b1198e91f75b161dd7fe5289c7a1e3e9b33";
    assertThat(folder.resolve("out/.journal-batches/a/b/d/c/8/a/_" + hash))
        .hasContent("writepath-batch 1\n2024-03-04");
  }

  @Test
  void whatCannotRecordAKeyRefusesIt() throws IOException {
    choose(/* table= */ false);
    StreamRequest stream = StreamRequest.availableNow(batch(1, "a").to(output), folder + "/state");

    assertThatThrownBy(() -> write(batch(1, "a").protocol("v1")))
        .hasMessageContaining("--protocol journal");
    assertThatThrownBy(() -> write(batch(1, "a").api(WriteRequest.Api.MAPRED)))
        .hasMessageContaining("--batch-id");
    assertThatThrownBy(() -> session.stream(stream, batch -> {}))
        .hasMessageContaining("--batch-id");
    assertThatThrownBy(() -> batch(1, " ")).hasMessageContaining("is empty");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  private void choose(boolean table) {
    output = table ? "table:shop.t" + TABLES.incrementAndGet() : folder + "/out";
  }

  private WriteRequest.Builder batch(int id, String key) throws IOException {
    Path file = Files.writeString(folder.resolve(id + ".csv"), "id\n" + id + "\n");
    return WriteRequest.from(file.toString()).schema("id INT").mode(SaveMode.APPEND).batchId(key);
  }

  private WriteResult write(WriteRequest.Builder request) {
    return session.write(request.to(output));
  }

  private List<Object> ids() throws IOException {
    List<Object> ids = new ArrayList<>();
    session.read(output).forEach(row -> ids.add(row.get("id")));
    return ids;
  }
}
