package dev.writepath.driver.cluster.paths;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.proto.Fingerprint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PathSampleTest {
  @TempDir Path disk;

  @Test
  void anInputOfTheSameNameSizeAndTimeCanStillDiffer() throws IOException {
    Path input = Files.writeString(disk.resolve("in.csv"), "ada");
    FileTime written = Files.getLastModifiedTime(input);
    try (PathSample sample = PathSample.take(List.of(input), List.of())) {
      assertThat(differences(sample)).isEmpty();

      Files.setLastModifiedTime(Files.writeString(input, "bob"), written);

      assertThat(differences(sample)).containsExactly("the input " + input);
    }
  }

  @Test
  void aFolderThatTheDriverLacksMustBeAbsentAndIsNotMade() throws IOException {
    Path output = disk.resolve("lake/out");
    try (PathSample sample = PathSample.take(List.of(), List.of(output))) {
      assertThat(differences(sample)).isEmpty();

      Files.createDirectory(output.getParent());

      assertThat(differences(sample)).containsExactly("the folder " + output);
      Files.delete(output.getParent());
    }
    assertThat(disk).isEmptyDirectory();
  }

  private static List<String> differences(PathSample sample) {
    return sample.probe().getFingerprintsMap().entrySet().stream()
        .filter(path -> !Fingerprint.of(path.getKey()).equals(path.getValue()))
        .map(path -> sample.describe(path.getKey()))
        .toList();
  }
}
