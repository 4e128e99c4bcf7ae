package dev.writepath.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShellWordsTest {
  @Test
  void quotesAndBackslashesWorkAsInAShell() throws Exception {
    String text =
        "a\\ b 'c \"d\\' \"e \\\"f\\\" \\\\ \\t\" sep=';'x '' g#h $HOME *.csv # rest ' \n";

    assertThat(ShellWords.split(text).get(0).words())
        .containsExactly("a b", "c \"d\\", "e \"f\" \\ \\t", "sep=;x", "", "g#h", "$HOME", "*.csv");
  }

  @Test
  void eachCommandKnowsItsLine() throws Exception {
    String text = "\uFEFF# note \\\r\n\r\n\ta \\\r\n  b\\\r\nc\r\n  \r\nd";

    assertThat(ShellWords.split(text))
        .containsExactly(
            new ShellWords.Command(3, List.of("a", "bc")), new ShellWords.Command(7, List.of("d")));
  }

  @Test
  void aQuoteCannotJoinTwoLines() {
    assertThatThrownBy(() -> ShellWords.split("a\nit's\nit's\n"))
        .isInstanceOfSatisfying(
            ShellWords.SyntaxException.class, e -> assertThat(e.line).isEqualTo(2));
  }
}
