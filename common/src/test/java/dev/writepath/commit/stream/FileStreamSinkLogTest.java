package dev.writepath.commit.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.Locations;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileStreamSinkLogTest {
  private static final String LOG = "spark.sql.streaming.fileSink.log.";

  @TempDir java.nio.file.Path folder;
  private FileSystem fs;

  @BeforeEach
  void openStore() throws IOException {
    fs = FileSystem.getLocal(new Configuration());
  }

  @Test
  void aBatchIsLoggedOnce() throws IOException {
    FileStreamSinkLog log = log("out", Map.of(), Options.NONE);

    assertThat(log.add(0, List.of(file("out/a")))).isTrue();
    assertThat(log.add(0, List.of(file("out/b")))).isFalse();

    assertThat(committed("out")).containsExactly("out/a");
  }

  @Test
  void oldLogFilesGoOnlyBehindACompaction() throws IOException {
    Map<String, String> settings =
        Map.of(
            LOG + "compactInterval",
            "3",
            LOG + "cleanupDelay",
            "0",
            "spark.sql.streaming.minBatchesToRetain",
            "3");

    addBatches(log("out", settings, Options.NONE), 0, 9);

    assertThat(logFiles()).containsExactlyInAnyOrder("5.compact", "6", "7", "8.compact", "9");
    assertThat(committed("out")).hasSize(10);
  }

  @Test
  void aLogKeepsItsCompactionIntervalWhenTheSettingChanges() throws IOException {
    addBatches(log("out", Map.of(LOG + "compactInterval", "3"), Options.NONE), 0, 3);
    addBatches(log("out", Map.of(), Options.NONE), 4, 9);

    assertThat(logFiles())
        .filteredOn(name -> name.endsWith(".compact"))
        .containsExactlyInAnyOrder("2.compact", "5.compact", "8.compact");
  }

  @Test
  void compactionDropsEntriesPastTheirRetention() throws IOException {
    FileStreamSinkLog log =
        log("out", Map.of(LOG + "compactInterval", "2"), Options.NONE.with("retention", "1h"));
    SinkFileStatus old = SinkFileStatus.of(new FileStatus(1, false, 1, 1, 1000, path("out/old")));

    log.add(0, List.of(old, file("out/young")));
    log.add(1, List.of(file("out/new")));

    assertThat(committed("out")).containsExactly("out/young", "out/new");
  }

  @Test
  void aMovedFolderStillFindsItsFiles() throws IOException {
    log("x=1", Map.of(), Options.NONE).add(0, List.of(file("x=1/p=b c/a"), file("x=1/p=%2F/b")));

    Files.move(folder.resolve("x=1"), folder.resolve("moved"));

    assertThat(committed("moved")).containsExactly("moved/p=b c/a", "moved/p=%2F/b");
  }

  @Test
  void aLogThatCannotBeReadWholeIsAnError() throws IOException {
    addBatches(log("out", Map.of(), Options.NONE), 0, 2);
    java.nio.file.Path second = folder.resolve("out/_spark_metadata/1");

    Files.writeString(second, "v2");
    assertThatThrownBy(() -> committed("out")).hasMessageContaining("version v2");
    Files.writeString(second, "v1\n{\"path\":");
    assertThatThrownBy(() -> committed("out")).hasMessageContaining("no entry");
    Files.delete(second);
    assertThatThrownBy(() -> committed("out")).hasMessageContaining("lacks batch 1");
  }

  private void addBatches(FileStreamSinkLog log, int first, int last) throws IOException {
    for (int batch = first; batch <= last; batch++) {
      log.add(batch, List.of(file("out/part-" + batch)));
    }
  }

  private FileStreamSinkLog log(String output, Map<String, String> settings, Options options) {
    return new FileStreamSinkLog(fs, path(output), LogPolicy.from(Settings.of(settings), options));
  }

  private SinkFileStatus file(String name) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), "x");
    return SinkFileStatus.of(fs.getFileStatus(path(name)));
  }

  private List<String> committed(String output) throws IOException {
    return FileStreamSinkLog.committedFiles(fs, path(output)).stream()
        .map(file -> Locations.show(file.getPath()).replace(folder + "/", ""))
        .toList();
  }

  private List<String> logFiles() throws IOException {
    return Folders.list(fs, path("out/_spark_metadata")).stream()
        .map(file -> file.getPath().getName())
        .toList();
  }

  private Path path(String name) {
    return new Path("file", null, folder.resolve(name).toString());
  }
}
