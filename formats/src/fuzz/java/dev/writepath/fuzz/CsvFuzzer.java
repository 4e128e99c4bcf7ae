package dev.writepath.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.writepath.format.csv.CsvFileSource;
import dev.writepath.format.lines.InputFixture;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** An input's first byte picks the options, its second the split size, and the rest is the file. */
class CsvFuzzer {
  private static final List<List<String>> OPTIONS =
      List.of(
          List.of(),
          List.of("sep", ",", "header", "false"),
          List.of("sep", ",", "header", "false", "escape", "\\", "comment", "#"),
          List.of("sep", "||", "header", "true", "lineSep", ";"),
          List.of(
              "sep", ",", "ignoreLeadingWhiteSpace", "true", "ignoreTrailingWhiteSpace", "true"),
          List.of("sep", ",", "header", "false", "maxRecordSize", "16"));

  @TempDir static Path folder;

  static Stream<byte[]> seeds() {
    return Stream.of(
            "\0\3a,b\r\n\"x\ny\",\"\"\"\"\r\n,é\r\n",
            "\2\1#\"\n\"\\\"\",2\n\n3,\",\"",
            "\3\2a||b;\";\"||2;")
        .map(text -> text.getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest
  void anySplitSizeGivesTheSameRowsOrARefusal(byte[] input) throws IOException {
    if (input.length < 2) {
      return;
    }
    String[] options = OPTIONS.get(Math.floorMod(input[0], OPTIONS.size())).toArray(String[]::new);
    byte[] text = Arrays.copyOfRange(input, 2, input.length);
    InputFixture file;
    try {
      file =
          new InputFixture(
              new CsvFileSource(), folder.resolve("data.csv"), text, "a STRING, b STRING", options);
    } catch (WriteException refused) {
      return;
    }
    assertThat(rows(file, 1 + Byte.toUnsignedInt(input[1]))).isEqualTo(rows(file, Long.MAX_VALUE));
  }

  private static Optional<List<List<Object>>> rows(InputFixture file, long splitSize)
      throws IOException {
    try {
      return Optional.of(file.rows(splitSize));
    } catch (WriteException refused) {
      return Optional.empty();
    }
  }
}
