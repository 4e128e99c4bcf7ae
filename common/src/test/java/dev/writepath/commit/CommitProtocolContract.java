package dev.writepath.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.CommitDeniedException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every protocol promises. A weaker one declares its weakness, and the same tests then
 * demonstrate it.
 */
public abstract class CommitProtocolContract {
  @TempDir protected File folder;

  protected abstract FileCommitProtocol protocol(String jobId, Path output);

  protected abstract Map<String, String> hadoopSettings();

  /** If not, a committed task's rows show at once, and stay when its job is aborted. */
  protected abstract boolean hidesRowsUntilJobCommit();

  /** If not, a job publishes the committed tasks of one that crashed in the same folder. */
  protected abstract boolean ignoresCrashedJobs();

  /** If not, an overwrite deletes the old rows before it has written the new. */
  protected abstract boolean keepsOldRowsWhenAnOverwriteFails();

  protected final Path output() {
    return new Path("file:" + folder, "out");
  }

  protected TestJob newJob() throws IOException {
    return new TestJob(this::protocol, output(), hadoopSettings());
  }

  /** A job, set up, that replaces at least the partitions it writes. */
  protected TestJob startOverwrite() throws IOException {
    return newJob().clear(output()).setUp();
  }

  /** The rows that a reader of the output gets. Readers skip names that start with . or _. */
  protected List<String> visibleRows() throws IOException {
    return rowsUnder("out");
  }

  protected final List<String> rowsUnder(String name) throws IOException {
    List<String> rows = new ArrayList<>();
    for (String entry : entriesUnder(name)) {
      File file = new File(new File(folder, name), entry);
      if (!isHidden(entry) && file.isFile()) {
        rows.addAll(Files.readAllLines(file.toPath()));
      }
    }
    return rows;
  }

  /** Hidden files and folders, but for the marker of success. */
  protected List<String> leftovers() throws IOException {
    return entriesUnder("out").stream()
        .filter(entry -> isHidden(entry) && !entry.equals("_SUCCESS"))
        .toList();
  }

  protected final List<String> entriesUnder(String name) throws IOException {
    java.nio.file.Path root = new File(folder, name).toPath();
    if (!Files.exists(root)) {
      return List.of();
    }
    try (Stream<java.nio.file.Path> walk = Files.walk(root)) {
      return walk.skip(1).map(path -> root.relativize(path).toString()).sorted().toList();
    }
  }

  private static boolean isHidden(String entry) {
    return entry.matches("(.*/)?[._].*");
  }

  @Test
  void rowsAppearWhenTheProtocolSaysTheyDo() throws IOException {
    TestJob job = newJob().setUp();
    TestJob.Attempt attempt = job.attempt(0).write("p=0", "ada", "grace");
    assertThat(visibleRows()).isEmpty();
    attempt.commit();
    assertThat(visibleRows()).hasSize(hidesRowsUntilJobCommit() ? 0 : 2);
    job.commit();
    assertThat(visibleRows()).containsExactlyInAnyOrder("ada", "grace");
    assertThat(leftovers()).isEmpty();
  }

  @Test
  void tasksShareNestedPartitionsAndMayBeEmpty() throws IOException {
    TestJob job = newJob().setUp();
    job.attempt(0).write("a=1/b=x y", "ada").write("a=2/b=é%3A", "grace").commit();
    job.attempt(1).commit();
    job.attempt(2).write("a=1/b=x y", "edsger").commit();
    job.commit();
    assertThat(rowsUnder("out/a=1/b=x y")).containsExactlyInAnyOrder("ada", "edsger");
    assertThat(rowsUnder("out/a=2/b=é%3A")).containsExactly("grace");
  }

  @Test
  void abortedAndDeadAttemptsPublishNothing() throws IOException {
    TestJob job = newJob().setUp();
    job.attempt(0).write("p=0", "aborted").abort();
    job.attempt(0).write("p=1", "dead");
    job.attempt(0).write("p=0", "ada").commit();
    job.commit();
    assertThat(visibleRows()).containsExactly("ada");
    assertThat(leftovers()).isEmpty();
  }

  @Test
  void aDeniedAttemptPublishesNothing() throws IOException {
    TestJob job = newJob().setUp();
    TestJob.Attempt slow = job.attempt(0).write("p=0", "slow").denied();
    job.attempt(0).write("p=0", "ada").commit();
    assertThatThrownBy(slow::commit).isInstanceOf(CommitDeniedException.class);
    slow.abort();
    job.commit();
    assertThat(visibleRows()).containsExactly("ada");
  }

  @Test
  void aRetryReplacesAnAttemptThatCommittedUnheard() throws IOException {
    TestJob job = newJob().setUp();
    job.attempt(0).write("p=0", "first").commitUnheard();
    job.attempt(0).write("p=0", "second").commit();
    job.commit();
    assertThat(visibleRows()).containsExactly("second");
  }

  @Test
  void aRetryThatWritesElsewhereReplacesItOnlyIfItsRowsWereHidden() throws IOException {
    TestJob job = newJob().setUp();
    job.attempt(0).write("p=0", "first").commitUnheard();
    job.attempt(0).write("p=1", "second").commit();
    job.commit();
    assertThat(visibleRows())
        .isEqualTo(hidesRowsUntilJobCommit() ? List.of("second") : List.of("first", "second"));
  }

  @Test
  void anAbortedJobLeavesOnlyWhatWasAlreadyVisible() throws IOException {
    TestJob job = newJob().setUp();
    job.attempt(0).write("p=0", "ada").commit();
    job.attempt(1).write("p=0", "grace");
    job.abort();
    assertThat(visibleRows()).isEqualTo(hidesRowsUntilJobCommit() ? List.of() : List.of("ada"));
    assertThat(leftovers()).isEmpty();
    assertThat(entriesUnder("out")).doesNotContain("_SUCCESS");
  }

  @Test
  void partitionsThatAJobDoesNotWriteAreKept() throws IOException {
    commitRow("p=9", "old");
    commitRow("p=0", "new");
    assertThat(visibleRows()).containsExactlyInAnyOrder("old", "new");
  }

  @Test
  void anOverwriteReplacesOldRows() throws IOException {
    commitRow("p=0", "old");
    TestJob job = startOverwrite();
    job.attempt(0).write("p=0", "new").commit();
    job.commit();
    assertThat(visibleRows()).containsExactly("new");
  }

  @Test
  void aFailedOverwriteKeepsOldRowsIfTheProtocolSaysSo() throws IOException {
    commitRow("p=0", "old");
    TestJob job = startOverwrite();
    job.attempt(0).write("p=0", "new").abort();
    job.abort();
    assertThat(visibleRows())
        .isEqualTo(keepsOldRowsWhenAnOverwriteFails() ? List.of("old") : List.of());
  }

  @Test
  void aCrashedJobStaysUnpublishedIfTheProtocolSaysSo() throws IOException {
    newJob().setUp().attempt(0).write("p=0", "crashed").commit();
    commitRow("p=1", "rerun");
    assertThat(visibleRows())
        .isEqualTo(ignoresCrashedJobs() ? List.of("rerun") : List.of("crashed", "rerun"));
  }

  @Test
  void filesForAnotherLocationArriveAtJobCommit() throws IOException {
    Path elsewhere = new Path(output().getParent(), "elsewhere/deep");
    TestJob job = newJob().setUp();
    job.attempt(0).writeAt(elsewhere, "aborted").abort();
    job.attempt(0).write("p=0", "ada").writeAt(elsewhere, "grace").commit();
    assertThat(rowsUnder("elsewhere")).isEmpty();
    job.commit();
    assertThat(visibleRows()).containsExactly("ada");
    assertThat(rowsUnder("elsewhere/deep")).containsExactly("grace");
    assertThat(leftovers()).isEmpty();
  }

  /** Runs a whole job that writes one row. */
  protected final void commitRow(String partition, String row) throws IOException {
    TestJob job = newJob().setUp();
    job.attempt(0).write(partition, row).commit();
    job.commit();
  }
}
