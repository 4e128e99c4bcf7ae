package dev.writepath.driver.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.Condition;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.StreamRequest;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ChangingInputTest extends StreamFixture {
  enum Change {
    GROWN,
    CUT,
    REWRITTEN,
    REPLACED,
    REMOVED
  }

  @ParameterizedTest
  @EnumSource
  void aFileThatChangesAfterPlanningFailsTheJob(Change change) throws IOException {
    Path csv = arrive("a", "id,p\n1,x\n2,x\n");
    session.write(WriteRequest.from(csv.toString()).to(folder + "/parquet"));
    Path parquet =
        tree(folder.resolve("parquet")).stream()
            .filter(file -> file.toString().endsWith(".parquet"))
            .findFirst()
            .orElseThrow();
    for (Path file : List.of(csv, parquet)) {
      whenPlanned = () -> apply(change, file);

      assertThatThrownBy(
              () -> session.write(WriteRequest.from(file.toString()).to(folder + "/out")))
          .isInstanceOfSatisfying(
              JobFailedException.class,
              e -> assertThat(e.condition()).isEqualTo(Condition.INPUT_CHANGED))
          .hasMessageContaining(file.getFileName().toString());
      assertThat(dataFiles()).isEmpty();
    }
  }

  @Test
  void aWatchingStreamTriesAgainWhenAFileChangesUnderItsBatch() throws IOException {
    Path file = arrive("a", "1,x\n");
    whenPlanned =
        () -> {
          whenPlanned = () -> {};
          append(file, "2,x\n");
        };

    watchOneBatch(request().conf("writepath.stream.settleTime", "0s"));

    assertThat(rows()).isEqualTo("1 2");
  }

  @Test
  void rowsThatAreAppendedAreTakenOnce() throws IOException {
    WriteRequest.Builder request =
        request().inputOption("header", "true").conf("spark.sql.files.maxPartitionBytes", "3");
    Path file = arrive("a", "id,p\r\n1,x");
    run(request);
    for (String more : List.of("\r\n2,x\r", "\n3,\"x\"\r\n4,x\r\n", "5,x\r\n", "")) {
      append(file, more);
      run(request);
    }

    assertThat(rows()).isEqualTo("1 2 3 4 5");
    assertThat(batches).hasSize(4);
  }

  @Test
  void aFileThatIsTouchedCopiedAgainOrRenamedIsNotReadAgain() throws IOException {
    Path file = arrive("a", "1,x\n");
    run(request());
    arrive("a", "1,x\n");
    run(request());
    apply(Change.REPLACED, file);
    run(request());
    Path renamed = Files.move(file, file.resolveSibling("b.csv"));
    run(request());
    Files.move(renamed, file.resolveSibling("c.csv"));
    arrive("a", "1,x\n");
    run(request());

    assertThat(rows()).isEqualTo("1");
  }

  @Test
  void aRotatedLogIsFollowed() throws IOException {
    Path log = arrive("log", "1,x\n");
    run(request());
    append(log, "2,x\n");
    Path older = Files.move(log, log.resolveSibling("log.1.csv"));
    arrive("log", "3,x\n");
    run(request());
    Files.move(older, log.resolveSibling("log.2.csv"));
    Files.move(log, older);
    arrive("log", "4,x\n");
    run(request());
    run(request());

    assertThat(rows()).isEqualTo("1 2 3 4");
  }

  @Test
  void aRewrittenFileStopsTheStreamUntilItIsRenamed() throws IOException {
    Path file = arrive("a", "1,x\n");
    run(request());
    FileTime time = Files.getLastModifiedTime(file);
    Files.setLastModifiedTime(Files.writeString(file, "2,x\n"), time);
    assertStops(request(), "a.csv has changed");

    Files.move(file, file.resolveSibling("b.csv"));
    run(request());

    assertThat(rows()).isEqualTo("1 2");
  }

  @Test
  void aRowThatWasCommittedInPartStopsTheStream() throws IOException {
    Path file = arrive("a", "1,x");
    run(request());
    append(file, "y\n2,x\n");

    assertStops(request(), "may be cut");
  }

  @Test
  void aCompressedFileThatGrowsStopsTheStream() throws IOException {
    Path file = folder.resolve("in/a.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write("1,x\n".getBytes(UTF_8));
    }
    run(request());
    Files.write(file, Files.readAllBytes(file), APPEND);

    assertStops(request(), "a.csv.gz has grown");
  }

  @Test
  void aFileThatMayHaveBeenMovedByCopyingStopsTheStream() throws IOException {
    Path file = arrive("a", "1,x\n");
    run(request());
    Files.copy(file, file.resolveSibling("b.csv"), StandardCopyOption.COPY_ATTRIBUTES);
    Files.delete(file);
    assertStops(request(), "may be that file under a new name");

    run(request().conf("writepath.stream.readCopies", "true"));

    assertThat(rows()).isEqualTo("1 1");
  }

  @Test
  void unfinishedDownloadsArePassedOver() throws IOException {
    WriteRequest.Builder request = request().inputOption("recursiveFileLookup", "true");
    Files.createDirectory(folder.resolve("in/f.csv.download"));
    for (String name :
        List.of(
            "a.csv.part",
            "b.crdownload",
            "c.TMP",
            "d.csv.filepart",
            ".e.csv.Gx81Qa",
            "f.csv.download/f.csv")) {
      Files.writeString(folder.resolve("in/" + name), "1,x\n");
    }
    run(request);
    assertThat(batches).isEmpty();

    Files.move(folder.resolve("in/a.csv.part"), folder.resolve("in/a.csv"));
    run(request);

    assertThat(rows()).isEqualTo("1");
  }

  @Test
  void availableNowWaitsForTheRestOfARow() throws Exception {
    Path file = Files.writeString(folder.resolve("in/a.csv"), "1,x\n2");
    whenWarned = () -> append(file, "3,x\n");

    run(request().conf("writepath.stream.midRowSettleTime", "1h"));

    assertThat(rows()).isEqualTo("1 23");
  }

  @Test
  void availableNowTakesAFileWithoutALastLineBreakOnceItHasRested() throws IOException {
    Files.writeString(folder.resolve("in/a.csv"), "1,x");

    run(request().conf("writepath.stream.midRowSettleTime", "500ms"));

    assertThat(rows()).isEqualTo("1");
  }

  @Test
  void aCheckpointWithoutChecksumsGoesOnAndGainsThem() throws IOException {
    Path file = arrive("a", "1,x\n");
    run(request());
    dropChecksums();
    arrive("a", "1,x\n");
    arrive("b", "2,x\n");
    run(request());
    append(file, "3,x\n");
    run(request());

    assertThat(rows()).isEqualTo("1 2 3");
  }

  private void watchOneBatch(WriteRequest.Builder request) {
    session.stream(
        StreamRequest.watching(request.to(folder + "/out"), folder + "/state", Duration.ZERO),
        batch -> Thread.currentThread().interrupt());
    assertThat(Thread.interrupted()).isTrue();
  }

  private void assertStops(WriteRequest.Builder request, String why) throws IOException {
    String before = rows();
    assertThatThrownBy(() -> run(request))
        .isInstanceOf(WriteException.class)
        .hasMessageContaining(why);
    assertThat(rows()).isEqualTo(before);
  }

  private static void append(Path file, String text) {
    try {
      Files.writeString(file, text, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each change leaves the modification time as it was. */
  private void apply(Change change, Path file) {
    try {
      FileTime time = Files.getLastModifiedTime(file);
      byte[] bytes = Files.readAllBytes(file);
      switch (change) {
        case GROWN -> append(file, "3,x\n");
        case CUT -> Files.write(file, Arrays.copyOf(bytes, bytes.length - 4));
        case REWRITTEN -> Files.write(file, new byte[bytes.length]);
        case REPLACED ->
            Files.move(Files.write(folder.resolve("next"), bytes), file, REPLACE_EXISTING);
        case REMOVED -> Files.delete(file);
      }
      if (change != Change.REMOVED) {
        Files.setLastModifiedTime(file, time);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
