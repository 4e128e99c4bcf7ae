package dev.writepath.driver.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.WriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarehouseGuardTest {
  private final Configuration conf = new Configuration(false);
  @TempDir Path folder;

  @BeforeEach
  void nameAWarehouseThroughALink() throws IOException {
    Path disk = Files.createDirectories(folder.resolve("disk/lake")).getParent();
    Files.createSymbolicLink(Files.createDirectory(folder.resolve("links")).resolve("disk"), disk);
    conf.set("writepath.warehouse", folder.resolve("links/disk/lake").toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"disk/lake", "disk/lake/db/t/data", "links/disk/lake/new", "disk", "links"})
  void aFolderInOrAroundTheWarehouseIsRefused(String output) {
    assertThatThrownBy(() -> OutputFolder.find(folder.resolve(output).toString(), conf))
        .isInstanceOf(WriteException.class)
        .hasMessageContaining("overlap");
  }

  @Test
  void aFolderBesideItIsNot() throws IOException {
    assertThat(OutputFolder.find(folder.resolve("disk/lake2").toString(), conf).existed())
        .isFalse();
  }
}
