package dev.writepath.driver.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.format.value.notation.Notation;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OffsetLogTest {
  @TempDir java.nio.file.Path folder;

  @Test
  void anOldStreamKeepsFewFilesAndForgetsNoInput() throws IOException {
    OffsetLog log = open();
    for (int batch = 0; batch < 205; batch++) {
      log.plan(plan(batch, "/in/" + batch));
      log.markCommitted();
      log.sumUpIfDue();
    }

    OffsetLog reopened = open();
    reopened.resumeAt(OptionalLong.of(204));

    assertThat(folder.resolve("sources").toFile().list()).containsExactly("199");
    assertThat(folder.resolve("offsets").toFile().list()).hasSize(6);
    for (int batch = 0; batch < 205; batch++) {
      assertThat(reopened.taken(new Path("/in/" + batch))).isPresent();
    }
  }

  @Test
  void ofTwoStreamsWithoutALockOnlyOnePlansABatch() throws IOException {
    OffsetLog first = open();
    OffsetLog second = open();

    first.plan(plan(0, "/in/a"));

    assertThatThrownBy(() -> second.plan(plan(0, "/in/b"))).hasMessageContaining("Another stream");
    assertThat(open().pending()).contains(plan(0, "/in/a"));
  }

  private OffsetLog open() throws IOException {
    return new OffsetLog(FileSystem.getLocal(new Configuration()), new Path(folder.toUri()));
  }

  private static BatchPlan plan(long batch, String file) {
    return new BatchPlan(
        batch,
        "id INT",
        "",
        Map.of("id", Notation.GROUPED),
        List.of(new SourceFile(file, 1, 2, "3", "4", "5", true)));
  }
}
