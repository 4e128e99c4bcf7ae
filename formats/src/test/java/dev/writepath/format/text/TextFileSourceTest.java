package dev.writepath.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.StructType;
import dev.writepath.format.FormatContext;
import dev.writepath.format.lines.InputFixture;
import dev.writepath.job.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileSourceTest {
  @TempDir Path folder;

  @Test
  void keepsEmptyLinesAndDropsTheByteOrderMark() throws IOException {
    text("\uFEFF\na\r\n\r\n é \r\rz")
        .assertRows(
            List.of(""), List.of("a"), List.of(""), List.of(" é "), List.of(""), List.of("z"));
    text("\uFEFF").assertRows();
    text("").assertRows();
  }

  @Test
  void readsAWholeFileAsOneRow() throws IOException {
    String content = "a\r\nb\n".repeat(50_000);
    assertThat(text(content, "wholeText", "true").rows(5)).containsExactly(List.of(content));
    text(content, "wholetext", "true", "maxRecordSize", "1k")
        .assertMalformed("line 1", "maxRecordSize");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\r\n", "|", "||", "|a|", "é|"})
  void anySplitSizeGivesTheLinesThatTheJdkFinds(String separator) throws IOException {
    Random random = new Random(3);
    StringBuilder content = new StringBuilder();
    for (int i = 0; i < 3000; i++) {
      content.append("\r\n|aé".charAt(random.nextInt(5)));
      content.append(i % 500 == 0 ? "x".repeat(random.nextInt(3000)) : "");
    }
    String all = content.append('z').toString();
    Stream<String> lines =
        separator.isEmpty()
            ? all.lines()
            : Pattern.compile(Pattern.quote(separator)).splitAsStream(all);
    List<List<String>> expected = lines.map(List::of).toList();
    InputFixture input = text(all, "lineSep", separator);
    for (int size : new int[] {13, 100, 1021, 100_000}) {
      assertThat(input.rows(size)).as("splits of %d", size).isEqualTo(expected);
    }
  }

  @Test
  void findsALineEndThatTwoReadsShare() throws IOException {
    // At one of the three shifts, a buffer ends between CR and LF.
    for (int shift = 0; shift < 3; shift++) {
      assertThat(text("a".repeat(shift) + "b\r\n".repeat(50_000)).rows()).hasSize(50_000);
    }
  }

  @Test
  void takesALineOfExactlyTheLimit() throws IOException {
    String line = "x".repeat(200 << 10);
    assertThat(text("a\n" + line + "\r\nb", "maxRecordSize", "200k").rows(70_000))
        .containsExactly(List.of("a"), List.of(line), List.of("b"));
    text("a\n" + line + "x\r\nb", "maxRecordSize", "200k")
        .assertMalformed("line 2", "204800 bytes");
  }

  @Test
  void namesTheLineOfAByteThatIsNotUtf8() throws IOException {
    byte[] latin = "a\r\nb\ncafé".getBytes(ISO_8859_1);
    Path path = folder.resolve("latin.txt");
    new InputFixture(new TextFileSource(), path, latin, "s STRING", "encoding", "UTF-8")
        .assertMalformed("line 3, column s", "0xE9");
    new InputFixture(
            new TextFileSource(), path, latin, "s STRING", "wholetext", "true", "encoding", "UTF-8")
        .assertMalformed("line 3 (in the row that starts on line 1)");
  }

  @Test
  void hasOneStringColumn() throws IOException {
    TextFileSource source = new TextFileSource();
    FormatContext context = InputFixture.context(Options.NONE);
    assertThat(source.inspect(List.of(), Optional.empty(), context).schema().ddl())
        .isEqualTo("value STRING");
    for (String ddl : List.of("a INT", "a STRING, b STRING")) {
      assertThatThrownBy(
              () -> source.inspect(List.of(), Optional.of(StructType.parse(ddl)), context))
          .hasMessageContaining("one STRING column");
    }
  }

  private InputFixture text(String text, String... options) throws IOException {
    return new InputFixture(
        new TextFileSource(),
        folder.resolve("data.txt"),
        text.getBytes(UTF_8),
        "value STRING",
        options);
  }
}
