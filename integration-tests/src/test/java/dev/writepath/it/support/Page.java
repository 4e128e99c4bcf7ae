package dev.writepath.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Markdown file of the manual. */
public record Page(Path file, String text) {
  /** What differs from run to run in the output that a page shows. */
  private static final Pattern VARIES = Pattern.compile("\\.\\.\\.|UUID|[\\d.]+ (?:m?s|kB)\\b");

  /** Reads a page. A relative path starts at the checkout. */
  public static Page of(Object path) {
    Path file = Writepath.CHECKOUT.resolve(path.toString()).normalize();
    try {
      return new Page(file, Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The part from a heading of the second level to the next one. */
  public Page section(String heading) {
    String start = "\n## " + heading + "\n";
    assertThat(text).contains(start);
    return new Page(file, text.substring(text.indexOf(start) + 1).split("\n## ", 2)[0]);
  }

  /** The code blocks whose language matches a regular expression. */
  public List<String> blocks(String language) {
    return find("(?s)```(?:" + language + ")\n(.*?)```");
  }

  public Page withoutBlocks() {
    return new Page(file, text.replaceAll("(?s)```.*?```", ""));
  }

  /** The first group of each match. */
  public List<String> find(String regex) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }

  /**
   * Runs the {@code sh} blocks in one shell, and checks that they print each line of the {@code
   * text} blocks. A command must succeed, unless its comment begins with "exits with 1". Maven and
   * Spark are left out: the one is running this test, and spark-bridge tests the other.
   */
  public void run(Writepath shell) throws IOException, InterruptedException {
    String script =
        String.join("", blocks("sh"))
            .replace("\\\n", "")
            .replaceAll("(?m)^(mvn|spark-submit) .*\n", "")
            .replaceAll("(?m)^(.*)# exits with 1.*", "$1 && exit 9 || [ \\$? = 1 ]");
    assertThat(script).contains("writepath ");

    String printed = shell.run("-ec", "exec 2>&1\n" + script).expectExit(0).out();

    for (String line : String.join("", blocks("text")).lines().toList()) {
      assertThat(squeezed(printed))
          .containsPattern(
              Stream.of(VARIES.split(squeezed(line), -1))
                  .map(Pattern::quote)
                  .collect(Collectors.joining(".*")));
    }
  }

  @Override
  public String toString() {
    return file.toString();
  }

  private static String squeezed(String text) {
    return text.strip().replaceAll(" +", " ");
  }
}
