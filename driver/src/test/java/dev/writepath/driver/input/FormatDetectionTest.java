package dev.writepath.driver.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.Options;
import dev.writepath.job.WriteException;
import dev.writepath.store.Stores;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatDetectionTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "data.csv | a,b | csv",
        "data | {\"a\": 1} | json",
        "data | [{\"a\": 1}] | json",
        "part-00000-0b1c6d7e-1111-4222-8333-444455556666-c000.txt | a,b | text"
      })
  void goesByNameAndByContent(String name, String text, String format) throws IOException {
    assertThat(detect(Files.writeString(folder.resolve(name), text + "\n"))).isEqualTo(format);
  }

  @Test
  void looksThroughCompressionThatTheNameHides() throws IOException {
    Path file = folder.resolve("data");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write("{\"a\": 1}\n".getBytes(UTF_8));
    }
    assertThat(detect(file)).isEqualTo("json");
  }

  @Test
  void refusesAnArchiveWhateverItsName() throws IOException {
    Path file = Files.write(folder.resolve("data.csv"), new byte[] {'P', 'K', 3, 4, 20, 0, 0, 0});
    assertThatThrownBy(() -> detect(file))
        .isInstanceOf(WriteException.class)
        .hasMessageContaining("data.csv");
  }

  private static String detect(Path file) throws IOException {
    Configuration conf = new Configuration(false);
    Stores.configure(conf);
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(file.toUri());
    return FormatDetection.of(
        List.of(path.getFileSystem(conf).getFileStatus(path)), conf, Options.NONE);
  }
}
