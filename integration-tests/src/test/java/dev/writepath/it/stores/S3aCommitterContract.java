package dev.writepath.it.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.commit.CommitProtocolContract;
import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.TestFolder;
import dev.writepath.commit.TestJob;
import dev.writepath.commit.Weakness;
import dev.writepath.commit.cloud.PathOutputCommitProtocol;
import dev.writepath.commit.preset.Preset;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** The protocol contract for a committer that publishes by completing multipart uploads. */
abstract class S3aCommitterContract extends CommitProtocolContract {
  private final Preset preset;

  S3aCommitterContract(Preset preset) {
    this.preset = preset;
  }

  @Override
  protected TestFolder newFolder() {
    return StoreFolder.on(TestStore.s3());
  }

  @Override
  protected FileCommitProtocol protocol(String jobId, Path output) {
    return new PathOutputCommitProtocol(jobId, output.toString());
  }

  @Override
  protected Map<String, String> hadoopSettings() {
    Map<String, String> settings = new HashMap<>(Settings.of(preset.settings()).forHadoop());
    settings.put("fs.s3a.committer.staging.tmp.path", new File(localFolder, "staging").getPath());
    return settings;
  }

  @Override
  protected Set<Weakness> weaknesses() {
    return Set.of(
        Weakness.DELETES_BEFORE_OVERWRITING,
        Weakness.BREAKS_JOBS_BESIDE_IT,
        Weakness.KNOWS_ONE_LOCATION);
  }

  @Test
  void anAbortEndsTheUploadsOfAcceptedAndUnheardAttempts() throws IOException {
    TestJob job = newJob().setUp();
    job.attempt(0).write("p=0", "ada").commit();
    job.attempt(1).write("p=1", "grace").commitUnheard();
    assertThat(folder.pendingUploads()).hasSize(2);
    job.abort();
    assertThat(folder.pendingUploads()).isEmpty();
  }

  @Test
  void aCrashedJobsUploadsStayUntilTheNextJobEnds() throws IOException {
    newJob().setUp().attempt(0).write("p=0", "crashed").commit();
    TestJob next = newJob().setUp();
    assertThat(folder.pendingUploads()).hasSize(1);
    next.attempt(0).commit();
    next.commit();
    assertThat(folder.pendingUploads()).isEmpty();
  }

  @Test
  void aDynamicOverwriteIsRefused() throws IOException {
    TestJob job = newJob((id, out) -> new PathOutputCommitProtocol(id, out.toString(), true));
    assertRefused(job::setUp, Condition.UNSUPPORTED_FEATURE);
  }
}
