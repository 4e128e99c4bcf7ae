package dev.writepath.cli.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SmallInputTest {
  private static final long HALF = SmallInput.MOST_BYTES / 2;

  @TempDir Path folder;

  @Test
  void addsUpFilesFoldersAndGlobs() throws IOException {
    String first = file("a.csv", HALF);
    for (String input : List.of(first, "file://" + first, folder.toString(), folder + "/*.csv")) {
      assertThat(SmallInput.test(List.of(input))).as(input).isTrue();
    }

    String second = file("b.csv", HALF + 1);
    assertThat(SmallInput.test(List.of(first, second))).isFalse();
    assertThat(SmallInput.test(List.of(folder.toString()))).isFalse();
    assertThat(SmallInput.test(List.of(folder + "/*.csv"))).isFalse();
  }

  @Test
  void expectsACompressedFileToGrow() throws IOException {
    assertThat(SmallInput.test(List.of(file("a.csv.gz", HALF)))).isFalse();
    assertThat(SmallInput.test(List.of(file("b.csv.gz", HALF / 8)))).isTrue();
  }

  @Test
  void takesNothingForSmallThatItCannotSee() {
    for (String input : List.of("s3a://bucket/*.csv", "table:a.b", folder + "/*/a.csv", "a\0")) {
      assertThat(SmallInput.test(List.of(input))).as(input).isFalse();
    }
  }

  private String file(String name, long length) throws IOException {
    Path path = folder.resolve(name);
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.setLength(length);
    }
    return path.toString();
  }
}
