package dev.writepath.driver.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.writepath.driver.recovery.Leftover.Kind;
import dev.writepath.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecoveryTest {
  private static final Optional<Duration> A_DAY = Optional.of(Duration.ofDays(1));

  @TempDir Path out;

  @Test
  void listsEveryCommittersLeftoversAndRemovesNone() throws IOException {
    plantOldLeftovers();

    Recovery recovery = recover(Optional.empty(), false);

    assertThat(recovery.removed()).isEmpty();
    assertThat(recovery.kept())
        .filteredOn(leftover -> leftover.age().toDays() == 3)
        .extracting(Leftover::kind, Leftover::files, leftover -> leftover.caution().isPresent())
        .containsExactlyInAnyOrder(
            tuple(Kind.HADOOP_STAGING, 2, false),
            tuple(Kind.SPARK_STAGING, 1, true),
            tuple(Kind.JOURNAL_STAGING, 0, false),
            tuple(Kind.JOURNAL_ROUND, 1, false));
  }

  @Test
  void removesOnlyThoseWithNothingRecentInside() throws IOException {
    plantOldLeftovers();
    Files.writeString(out.resolve("_temporary/0/task/a"), "still being written");

    Recovery recovery = recover(A_DAY, false);

    assertThat(recovery.kept()).extracting(Leftover::kind).containsExactly(Kind.HADOOP_STAGING);
    assertThat(out.toFile().list()).containsExactlyInAnyOrder("_temporary", "p=0", ".notes");
  }

  @Test
  void aDryRunChangesNothing() throws IOException {
    plantOldLeftovers();
    String[] before = out.toFile().list();

    assertThat(recover(A_DAY, true).removed()).hasSize(4);
    assertThat(out.toFile().list()).containsExactlyInAnyOrder(before);
  }

  @Test
  void removesAStreamsUnloggedFilesAndNoOthers() throws IOException {
    plant("p=0/part-logged", "p=0/part-unlogged", "README", "other/part-0", "_spark_metadata/0");
    Files.writeString(
        out.resolve("_spark_metadata/0"),
        "v1\n{\"path\":\"file:///where/it/was/p=0/part-logged\",\"size\":0}");

    assertThat(recover(Optional.of(Duration.ZERO), false).removed())
        .extracting(leftover -> leftover.path().getName())
        .containsExactly("part-unlogged");
    assertThat(out.resolve("p=0").toFile().list()).containsExactly("part-logged");
  }

  private Recovery recover(Optional<Duration> olderThan, boolean dryRun) throws IOException {
    Configuration conf = new Configuration(false);
    Stores.configure(conf);
    return Recovery.run(new org.apache.hadoop.fs.Path(out.toUri()), conf, olderThan, dryRun);
  }

  private void plantOldLeftovers() throws IOException {
    plant(
        "p=0/part-0",
        ".notes",
        "_temporary/0/task/a",
        "_temporary/0/task/b",
        ".spark-staging-1/p=1/part-0",
        ".journal-staging-1/_RUNNING",
        ".journal-v1-1-1.intent");
    FileTime then = FileTime.from(Instant.now().minus(Duration.ofHours(80)));
    try (Stream<Path> walk = Files.walk(out)) {
      for (Path path : walk.toList()) {
        Files.setLastModifiedTime(path, then);
      }
    }
  }

  private void plant(String... files) throws IOException {
    for (String file : files) {
      Files.createDirectories(out.resolve(file).getParent());
      Files.createFile(out.resolve(file));
    }
  }
}
