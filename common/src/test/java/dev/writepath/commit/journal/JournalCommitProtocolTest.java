package dev.writepath.commit.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.commit.CommitProtocolContract;
import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.Precondition;
import dev.writepath.commit.TestJob;
import dev.writepath.commit.Weakness;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

public class JournalCommitProtocolTest extends CommitProtocolContract {
  @Override
  protected FileCommitProtocol protocol(String jobId, Path output) {
    return new JournalCommitProtocol(jobId, output.toString());
  }

  @Override
  protected Set<Weakness> weaknesses() {
    return Set.of();
  }

  @Test
  void anOverwriteRemovesHiddenFilesAndEmptiedFoldersButNobodysStaging() throws IOException {
    for (String old :
        List.of("a=1/b=2/x y%+", ".notes", "p=9/.gone.crc", "_logs/1", "_temporary/0/x")) {
      plant("out/" + old);
    }
    TestJob running = newJob().setUp();
    running.attempt(0).write("p=1", "later").commit();

    overwriteWith("p=0");
    running.commit();

    assertThat(visibleRows()).containsExactly("new", "later");
    assertThat(entriesUnder("out").stream().filter(entry -> !entry.contains("part-")))
        .containsExactly("_SUCCESS", "_temporary", "_temporary/0", "_temporary/0/x", "p=0", "p=1");
  }

  @Test
  void aFileInTheWayOfAnAppendIsRefusedBeforeTheDecision() throws IOException {
    plant("out/a=1");
    TestJob job = newJob().setUp();
    job.attempt(0).write("a=0/b=0", "new").write("a=1/b=0", "new").commit();

    assertThatThrownBy(job::commit).hasMessageContaining("a file has that name");
    job.abort();

    assertThat(entriesUnder("out")).containsExactly("a=1");
  }

  @Test
  void aDynamicOverwriteReplacesOnlyWhatItWritesAndAddsNoMarker() throws IOException {
    plant("out/p=0/old");
    plant("out/p=9/old");
    plant("elsewhere/old");
    TestJob job = dynamicJob();
    job.attempt(0)
        .write("p=0", "new")
        .writeAt(new Path(output().getParent(), "elsewhere"), "far")
        .commit();
    job.commit();

    assertThat(visibleRows()).containsExactly("new", "old");
    assertThat(rowsUnder("elsewhere")).containsExactly("far");
    assertThat(entriesUnder("out"))
        .filteredOn(entry -> !entry.contains("/"))
        .containsExactly("p=0", "p=9");
  }

  @Test
  void anOverwriteWithoutAMarkerRemovesTheOldOne() throws IOException {
    commitRow("p=0", "old");
    TestJob job = startOverwrite();
    job.conf().setBoolean("mapreduce.fileoutputcommitter.marksuccessfuljobs", false);
    job.commit();

    assertThat(entriesUnder("out")).isEmpty();
  }

  private static final Precondition MUST_BE_FIRST =
      new Precondition() {
        @Override
        public void check() {}

        @Override
        public boolean mustBeFirst() {
          return true;
        }
      };

  @Test
  void ofTwoJobsThatMustBeFirstOneIsRefused() throws IOException {
    List<TestJob> jobs = List.of(newJob().setUp(), newJob().setUp());
    for (TestJob job : jobs) {
      job.protocol().commitOnlyIf(MUST_BE_FIRST);
      job.attempt(0).write("", "job " + jobs.indexOf(job)).commit();
    }
    jobs.get(1).commit();

    assertThatThrownBy(jobs.get(0)::commit)
        .isInstanceOfSatisfying(
            WriteException.class,
            e -> assertThat(e.condition()).isEqualTo(Condition.PATH_ALREADY_EXISTS));
    jobs.get(0).abort();
    assertThat(visibleRows()).containsExactly("job 1");
    assertThat(leftovers()).isEmpty();
  }

  @Test
  void anAttemptThatOutlivesItsJobLeavesNothing() throws IOException {
    TestJob job = newJob().setUp();
    TestJob.Attempt late = job.attempt(0);
    job.attempt(0).write("p=0", "ada").commit();
    job.commit();
    late.write("p=0", "late").abort();

    assertThat(visibleRows()).containsExactly("ada");
    assertThat(leftovers()).isEmpty();
  }

  private TestJob dynamicJob() throws IOException {
    return newJob((id, out) -> new JournalCommitProtocol(id, out.toString(), true)).setUp();
  }

  private void overwriteWith(String... partitions) throws IOException {
    TestJob job = startOverwrite();
    TestJob.Attempt attempt = job.attempt(0);
    for (String partition : partitions) {
      attempt.write(partition, "new");
    }
    attempt.commit();
    job.commit();
  }

  private void plant(String name) throws IOException {
    folder.write(name, "old");
  }
}
