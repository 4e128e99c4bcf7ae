package dev.writepath.format.value.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.ScalarType;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import java.util.List;
import org.junit.jupiter.api.Test;

class FolderNameParserTest {
  private final ValueFormats formats =
      ValueFormats.of(
          Options.NONE.with(ValueFormats.FOLDER_NAME_PREFIX + "city", "City"), Settings.NONE);

  @Test
  void takesWhatAFolderCanBeNamed() {
    for (DataType type : List.of(ScalarType.STRING, ScalarType.BINARY)) {
      ValueParser parser = ValueParser.of(type, formats.forColumn("city"));
      ColumnVector vector = ColumnVector.of(type);
      assertThat(List.of("x".repeat(250), "/".repeat(83), "é".repeat(125)))
          .allMatch(text -> parser.append(text, vector));
      assertThat(List.of("x".repeat(251), "/".repeat(84), "é".repeat(126), "a\0"))
          .noneMatch(text -> parser.append(text, vector));
      assertThat(vector.size()).isEqualTo(3);
      assertThat(parser.expected()).contains("folder", "250 bytes");
    }
  }

  @Test
  void leavesOtherColumnsAlone() {
    ValueParser parser = ValueParser.of(ScalarType.STRING, formats.forColumn("note"));
    assertThat(parser.append("x".repeat(300), ColumnVector.of(ScalarType.STRING))).isTrue();
  }
}
