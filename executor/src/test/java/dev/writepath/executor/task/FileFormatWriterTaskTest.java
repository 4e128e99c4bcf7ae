package dev.writepath.executor.task;

import static dev.writepath.executor.task.RecordingProtocol.CALLS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.writepath.job.CommitDeniedException;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import dev.writepath.proto.TaskOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileFormatWriterTaskTest {
  private static final String FILE = "/part-00000-JOB.c000.list";
  private static final String CONCURRENT = "spark.sql.maxConcurrentOutputFileWriters";
  private static final String DEFAULT = "__HIVE_DEFAULT_PARTITION__";

  @TempDir Path output;
  @TempDir Path scratch;

  @Test
  void writesAllSplitsToOneFileAndCountsThem() throws IOException {
    TaskFixture job = plainJob("");
    FakeTaskContext task = task(1);

    TaskOutput result = job.run(task, "", "1 22", "3");

    assertThat(CALLS).containsExactly("setupTask", "newTaskTempFile", "finish", "commitTask");
    assertThat(List.of(result.getRows(), result.getFiles(), result.getBytes()))
        .containsExactly(3L, 1L, 10L);
    assertThat(task.progress).contains("2 rows, 103 bytes").endsWith("3 rows, 300 bytes");
    assertThat(job.commit()).containsExactly(entry("part-00001-JOB-c000.list", "[1][22][3]"));
  }

  @Test
  void onlyTaskZeroWritesAFileWithoutRows() throws IOException {
    TaskFixture job = plainJob("");
    job.run(task(0));
    job.run(task(1), "", "");

    assertThat(CALLS).containsExactly("setupTask", "commitTask");
    assertThat(job.commit()).containsExactly(entry("part-00000-JOB-c000.list", ""));
  }

  @Test
  void aPartitionedTaskWithoutRowsWritesNothing() throws IOException {
    TaskFixture job = new TaskFixture(output, "id INT, p INT", Map.of(), "p");
    job.run(task(0), "");

    assertThat(CALLS).containsExactly("setupTask", "commitTask");
    assertThat(job.commit()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1 << 20})
  void writesEachPartitionOnceWithItsRowsInInputOrder(long memoryBudget) throws IOException {
    TaskFixture job = new TaskFixture(output, "q INT, id INT, p STRING", Map.of(), "P", "q");
    FakeTaskContext task = task(0);
    task.memoryBudget = memoryBudget;

    TaskOutput result = job.run(task, "0,1,a/b 1,2, null,3,a/b 2,4,null", "0,5,a/b 1,6,null 1,7,");

    assertThat(result.getFiles()).isEqualTo(4);
    assertThat(String.join(" ", CALLS))
        .isEqualTo("setupTask " + "newTaskTempFile finish ".repeat(4) + "commitTask");
    assertThat(job.commit())
        .containsOnly(
            entry("P=" + DEFAULT + "/q=1" + FILE, "[2][6][7]"),
            entry("P=" + DEFAULT + "/q=2" + FILE, "[4]"),
            entry("P=a%2Fb/q=" + DEFAULT + FILE, "[3]"),
            entry("P=a%2Fb/q=0" + FILE, "[1][5]"));
  }

  @Test
  void concurrentWritersStayOpenAndNeedNoSortBelowTheirLimit() throws IOException {
    TaskFixture job = new TaskFixture(output, "id INT, p INT", Map.of(CONCURRENT, "3"), "p");
    FakeTaskContext task = task(0);
    task.memoryBudget = 1;

    job.run(task, "1,9 2,5 3,9 4,5");

    assertThat(String.join(" ", CALLS))
        .isEqualTo("setupTask newTaskTempFile newTaskTempFile finish finish commitTask");
    assertThat(task.scratchRequests).isZero();
    assertThat(job.commit())
        .containsOnly(entry("p=9" + FILE, "[1][3]"), entry("p=5" + FILE, "[2][4]"));
  }

  @Test
  void atTheirLimitTheRestIsSortedAndOneMoreFileIsOpenAtMost() throws IOException {
    TaskFixture job = new TaskFixture(output, "id INT, p INT", Map.of(CONCURRENT, "2"), "p");

    job.run(task(0), "1,9 2,5 3,2 4,9 5,1 6,2 7,7");

    assertThat(String.join(" ", CALLS))
        .isEqualTo(
            "setupTask newTaskTempFile newTaskTempFile "
                + "newTaskTempFile finish ".repeat(3)
                + "finish finish commitTask");
    assertThat(job.commit())
        .hasSize(5)
        .contains(entry("p=9" + FILE, "[1][4]"), entry("p=2" + FILE, "[3][6]"));
  }

  @Test
  void namesTimestampFoldersInTheZoneOfTheOption() throws IOException {
    TaskFixture job =
        new TaskFixture(output, "id INT, t TIMESTAMP", Map.of("timezone", "+05:30"), "t");
    job.run(task(0), "1,2024-01-01T00:00:00.12Z");

    assertThat(job.commit()).containsOnlyKeys("t=2024-01-01 05%3A30%3A00.12" + FILE);
  }

  @Test
  void nullClashesWithTheDefaultPartitionsOwnName() throws IOException {
    TaskFixture job = new TaskFixture(output, "id INT, p STRING", Map.of(), "p");

    assertFails(Condition.TASK_WRITE_FAILED, () -> job.run(task(0), "1,null 2," + DEFAULT))
        .hasMessageContaining("the folder p=" + DEFAULT + " twice");
    assertThat(job.dataFiles()).isEmpty();
  }

  @Test
  void aValueTooLongForAFolderFailsForGood() throws IOException {
    TaskFixture job = new TaskFixture(output, "id INT, note STRING", Map.of(), "note");

    assertFails(
            Condition.INVALID_PARTITION_VALUE, () -> job.run(task(0), "1,a 2," + "x".repeat(300)))
        .hasMessageContaining("column note");
    assertThat(job.dataFiles()).isEmpty();
  }

  @Test
  void aFailedSetupIsNotAborted() throws IOException {
    TaskFixture job = plainJob("setupTask");

    assertThatThrownBy(() -> job.run(task(0), "1")).hasMessage("setupTask broke");
    assertThat(CALLS).containsExactly("setupTask");
  }

  @ParameterizedTest
  @CsvSource({
    "newTaskTempFile, abortTask",
    "open, abortTask",
    "write, abandon abortTask",
    "finish, finish abandon abortTask",
    "commitTask, finish commitTask abortTask"
  })
  void aFailureToWriteOrCommitAborts(String step, String lastCalls) throws IOException {
    TaskFixture job = plainJob(step);

    assertFails(Condition.TASK_WRITE_FAILED, () -> job.run(task(0), "1"))
        .hasMessage(
            "Task failed while writing rows to OUT: IOException: %s broke, caused by IllegalStateException: disk full.",
            step);
    assertThat(String.join(" ", CALLS)).isEqualTo("setupTask newTaskTempFile " + lastCalls);
    assertThat(job.dataFiles()).isEmpty();
  }

  @Test
  void aFailureToReadNamesTheFile() throws IOException {
    TaskFixture job = plainJob("");

    assertFails(Condition.FAILED_READ_FILE, () -> job.run(task(1), "1", "TIMEOUT"))
        .hasMessageContainingAll("/in/1", "read timed out");
    assertThat(CALLS).containsExactly("setupTask", "newTaskTempFile", "abandon", "abortTask");
    assertThat(job.dataFiles()).isEmpty();
  }

  @Test
  void aMalformedFirstRowAbortsBeforeAnyFileIsOpen() throws IOException {
    TaskFixture job = plainJob("");

    assertFails(Condition.MALFORMED_RECORD_IN_PARSING, () -> job.run(task(1), "MALFORMED"))
        .hasMessage("Bad row.");
    assertThat(CALLS).containsExactly("setupTask", "abortTask");
  }

  @Test
  void aDeniedCommitPassesUnchanged() throws IOException {
    TaskFixture job = plainJob("");
    FakeTaskContext task = task(0);
    task.mayCommit = false;

    assertThatThrownBy(() -> job.run(task, "1")).isInstanceOf(CommitDeniedException.class);
    assertThat(CALLS).endsWith("commitTask", "abortTask");
    assertThat(job.dataFiles()).isEmpty();
  }

  @Test
  void aKilledAttemptAbortsAndStaysInterrupted() throws IOException {
    TaskFixture job = plainJob("");
    boolean interrupted;
    try {
      assertThatThrownBy(() -> job.run(task(0), "1 KILL")).hasMessage("read interrupted");
    } finally {
      interrupted = Thread.interrupted();
    }

    assertThat(interrupted).isTrue();
    assertThat(CALLS).endsWith("abandon", "abortTask");
    assertThat(job.dataFiles()).isEmpty();
  }

  @Test
  void failuresWhileAbortingDoNotMaskTheCause() throws IOException {
    TaskFixture job = plainJob("abandon abortTask");

    assertThatThrownBy(() -> job.run(task(0), "1 ERROR"))
        .isInstanceOf(OutOfMemoryError.class)
        .satisfies(
            e ->
                assertThat(e.getSuppressed())
                    .extracting(Throwable::getMessage)
                    .containsExactly("abandon broke", "abortTask broke"));
  }

  private TaskFixture plainJob(String failingSteps) throws IOException {
    return new TaskFixture(output, "id INT", Map.of("fail", failingSteps));
  }

  private FakeTaskContext task(int partition) {
    return new FakeTaskContext(partition, scratch);
  }

  private static AbstractThrowableAssert<?, ?> assertFails(
      Condition condition, ThrowingCallable attempt) {
    return assertThatThrownBy(attempt)
        .isInstanceOfSatisfying(
            WriteException.class, e -> assertThat(e.condition()).isEqualTo(condition));
  }
}
