package dev.writepath.format.text;

import static dev.writepath.format.print.PrintedFiles.assertRefused;
import static dev.writepath.format.print.PrintedFiles.batch;
import static dev.writepath.format.print.PrintedFiles.likeSpark;
import static dev.writepath.format.print.PrintedFiles.print;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.ColumnBatch;
import dev.writepath.job.Condition;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TextFileFormatTest {
  private static final ColumnBatch ROWS = batch("s STRING", " a\"", null, "é");

  @Test
  void sparkWritesValuesAsTheyAreAndNullAsAnEmptyLine() throws IOException {
    assertThat(print("text", ROWS, likeSpark(Map.of()))).isEqualTo(" a\"\n\né\n");
  }

  @Test
  void encodesOnlyAGivenLineSeparator() throws IOException {
    assertThat(print("text", ROWS, likeSpark(Map.of("encoding", "UTF-16LE"))))
        .isEqualTo(" a\"\n\né\n");
    assertThat(print("text", ROWS, likeSpark(Map.of("encoding", "UTF-16LE", "lineSep", "|"))))
        .isEqualTo(" a\"|\0|\0é|\0");
  }

  @Test
  void takesOneStringColumn() {
    assertRefused("text", "id INT", Map.of(), Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE, "id");
    assertRefused("text", "a STRING, b STRING", Map.of(), Condition.INVALID_ARGUMENT, "not 2");
  }
}
