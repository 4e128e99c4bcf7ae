package dev.writepath.it.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.TestJob;
import dev.writepath.commit.preset.Preset;
import dev.writepath.job.Settings;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.Statistic;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtocolsOnS3IT extends ProtocolsOnAStore {
  @Override
  TestStore store() {
    return TestStore.s3();
  }

  @Nested
  class Magic extends S3aCommitterContract {
    Magic() {
      super(Preset.MAGIC);
    }
  }

  @Nested
  class Directory extends S3aCommitterContract {
    Directory() {
      super(Preset.DIRECTORY);
    }
  }

  @Nested
  class Partitioned extends S3aCommitterContract {
    Partitioned() {
      super(Preset.PARTITIONED);
    }
  }

  /** A rename here is a copy, which takes as long as the file is large and is not atomic. */
  @ParameterizedTest
  @CsvSource({"V1, 2", "V2, 1", "JOURNAL, 1", "MAGIC, 0", "DIRECTORY, 0", "PARTITIONED, 0"})
  void aProtocolThatRenamesCopiesEachFile(Preset preset, int copies) throws IOException {
    Path output = new Path(store().newFolder());
    TestJob job = newJob(preset, output).setUp();
    S3AFileSystem client = (S3AFileSystem) output.getFileSystem(job.conf());
    long before = client.getInstrumentation().getCounterValue(Statistic.FILES_COPIED);
    job.attempt(0).write("p=0", "ada").commit();
    job.commit();
    assertThat(client.getInstrumentation().getCounterValue(Statistic.FILES_COPIED) - before)
        .isEqualTo(copies);
  }

  @Test
  void theManifestCommitterRefusesS3() throws IOException {
    TestJob job = newJob(Preset.MANIFEST, new Path(store().newFolder()));
    assertThatThrownBy(job::setUp).hasMessageContaining("does not work with the filesystem");
  }

  private TestJob newJob(Preset preset, Path output) throws IOException {
    Settings settings = Settings.of(preset.settings());
    Configuration conf = store().configuration();
    settings.forHadoop().forEach(conf::set);
    String protocol = settings.get(FileCommitProtocol.PROTOCOL_CLASS);
    return new TestJob(
        (id, out) -> FileCommitProtocol.instantiate(protocol, id, out.toString()), output, conf);
  }
}
