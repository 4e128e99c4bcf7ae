package dev.writepath.driver.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.writepath.job.JobFailedException;
import dev.writepath.job.SaveMode;
import dev.writepath.job.StreamRequest;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class MicroBatchExecutionTest extends StreamFixture {
  @Test
  void everyRowIsWrittenOnceAfterACrashAtAnyStoreCall() throws IOException {
    Path root = folder;
    int calls = 0;
    for (boolean died = true; died; calls++) {
      folder = root.resolve("crash" + calls);
      arrive("a", "1,x\n2,y\n");
      arrive("b", "3,x\n");
      WriteRequest.Builder request = request().inputOption("maxFilesPerTrigger", "1");

      MortalFileSystem.dieAfter(calls);
      Throwable death = catchThrowable(() -> run(request));
      died = MortalFileSystem.revive();
      assertThat(death == null || died).as("%s", death).isTrue();
      assertThat(rows()).as("after %d calls", calls).isIn("", "1 2", "1 2 3");
      run(request);

      assertThat(rows()).as("after %d calls and a restart", calls).isEqualTo("1 2 3");
      assertThat(dataFiles()).containsExactlyInAnyOrderElementsOf(loggedFiles());
    }
    assertThat(calls).isGreaterThan(30);
  }

  @Test
  void batchesTakeTheOldestFilesUpToTheLimit() throws IOException {
    arrive("c", "1,x\n");
    arrive("b", "2,x\n");
    arrive("a", "3,x\n4,x\n5,x\n");

    WriteResult totals = run(request().inputOption("maxBytesPerTrigger", "8"));

    assertThat(batches).extracting(CommittedBatch::inputFiles).containsExactly(2, 1);
    assertThat(totals.written().rows()).isEqualTo(5);
    assertThat(run(request()).written().rows()).isZero();
    assertThat(WARNINGS).isEmpty();
  }

  @Test
  void anEmptyFolderGlobOrFileWaitsForRows() throws IOException {
    WriteRequest.Builder glob = request().inputs(List.of(folder + "/in/*.csv"));
    run(glob);
    arrive("a", "");
    run(glob);
    arrive("a", "1,x\n");
    run(glob);

    assertThat(batches).hasSize(1);
    assertThat(rows()).isEqualTo("1");
  }

  @Test
  void aMalformedFileMayBeMendedOrRemoved() throws IOException {
    arrive("a", "1,x\n");
    arrive("b", "two,x\n");
    Path hopeless = arrive("c", "three,x\n");
    assertThatThrownBy(() -> run(request()))
        .isInstanceOf(JobFailedException.class)
        .hasMessageContaining("Mend or remove");

    arrive("b", "2,x\n");
    Files.delete(hopeless);
    run(request());
    assertThat(rows()).isEqualTo("1 2");
    arrive("c", "3,x\n");
    run(request());

    assertThat(rows()).isEqualTo("1 2 3");
    assertThat(WARNINGS).singleElement().asString().contains("c.csv", "is gone");
  }

  @Test
  void badRowsAreSavedOnceAfterACrash() throws IOException {
    Path root = folder;
    for (boolean isStream : List.of(true, false)) {
      int calls = 0;
      for (boolean died = true; died; calls += 3) {
        folder = root.resolve(isStream + "-" + calls);
        arrive("a", "1,x\ntwo,x\n");
        WriteRequest.Builder request = request().partitionBy().badRows(folder + "/bad");
        Runnable job =
            isStream
                ? () -> run(request)
                : () ->
                    session.write(
                        request.mode(SaveMode.OVERWRITE).protocol("v1").to(folder + "/out"));
        MortalFileSystem.dieAfter(calls);
        Throwable death = catchThrowable(job::run);
        died = MortalFileSystem.revive();
        assertThat(death == null || died).as("%s", death).isTrue();
        job.run();

        assertThat(badRows()).as("%s", folder).singleElement().asString().contains("two,x");
      }
      assertThat(calls).isGreaterThan(10);
    }
  }

  @Test
  void aCheckpointIsBoundToItsStream() throws IOException {
    arrive("a", "1,x\n");
    run(request());

    assertRefused(request().partitionBy(), "partitioning 'p', not ''");
    assertRefused(request().format("json"), "format 'csv', not 'json'");
    assertRefused(request().schema("id BIGINT, p STRING"), "--schema differs");
    assertRefused(request().inputs(List.of(folder + "/in/*.csv")), "with the input");
    assertRefused(request(), "other", "state", "with the output");
    assertRefused(request(), "out", "fresh", "another checkpoint");
    Files.move(folder.resolve("out"), folder.resolve("away"));
    arrive("b", "2,x\n");
    run(request());
    Files.move(folder.resolve("out"), folder.resolve("away again"));
    assertRefused(request(), "but the output has 0");
  }

  @Test
  void aCheckpointThatIsNotOursIsRefused() throws IOException {
    Path metadata = Files.createDirectory(folder.resolve("state")).resolve("metadata");

    Files.writeString(metadata, "{\"id\":\"%s\"}".formatted(UUID.randomUUID()));
    assertRefused(request(), "Spark's own");
    Files.writeString(metadata, "{\"version\":2}");
    assertRefused(request(), "version 2");
    Files.move(metadata, metadata.resolveSibling("notes.txt"));
    assertRefused(request(), "holds notes.txt");
  }

  @Test
  void whatAStreamCannotDoIsRefused() throws IOException {
    arrive("a", "1,x\n");
    session.write(request().to(folder + "/batch"));

    assertRefused(request(), "batch", "state", "a log would hide them");
    assertRefused(request(), "in/out", "state", "overlap");
    assertRefused(request(), "out", "in/state", "overlap");
    assertRefused(request().inputs(List.of(folder + "/*/*.csv")), "overlap");
    assertRefused(request().mode(SaveMode.OVERWRITE), "only appends");
    assertRefused(request().bucketBy(2, List.of("id")), "no buckets");
    assertRefused(request().partitionBy("missing"), "missing");
  }

  @Test
  void aSecondStreamIsRefusedWhileTheFirstWatches() throws IOException {
    arrive("a", "1,x\n");
    StreamRequest watching =
        StreamRequest.watching(request().to(folder + "/out"), folder + "/state", Duration.ZERO);

    WriteResult totals =
        session.stream(
            watching,
            batch -> {
              assertThatThrownBy(() -> run(request())).hasMessageContaining("Another stream");
              Thread.currentThread().interrupt();
            });

    assertThat(Thread.interrupted()).isTrue();
    assertThat(totals.written().rows()).isOne();
  }

  private void assertRefused(WriteRequest.Builder request, String why) throws IOException {
    assertRefused(request, "out", "state", why);
  }

  private void assertRefused(
      WriteRequest.Builder request, String output, String checkpoint, String why)
      throws IOException {
    List<Path> before = tree(folder);
    assertThatThrownBy(() -> run(request, output, checkpoint))
        .isExactlyInstanceOf(WriteException.class)
        .hasMessageContaining(why);
    assertThat(tree(folder)).isEqualTo(before);
  }
}
