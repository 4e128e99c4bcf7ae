package dev.writepath.it.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.it.support.Trees;
import dev.writepath.it.support.Writepath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual shows only code that the build compiles and runs. */
class DocumentedExamplesIT {
  private static final Pattern CODE = Pattern.compile("(?s)```(?:java|xml)\n(.*?)```");
  private static final Path SCENARIOS =
      Path.of("lab/src/main/java/dev/writepath/lab/scenario/Scenarios.java");

  @ParameterizedTest
  @ValueSource(strings = {"docs/java-api.md", "docs/committers/fault-lab.md"})
  void eachListingIsPartOfASourceFile(String page) throws IOException {
    StringBuilder sources = new StringBuilder(read(SCENARIOS) + read(Path.of("examples/pom.xml")));
    for (Path file : Trees.visibleFiles(Writepath.CHECKOUT.resolve("examples/src"))) {
      sources.append(read(file));
    }
    List<String> listings =
        CODE.matcher(read(Path.of(page))).results().map(found -> found.group(1)).toList();

    assertThat(listings)
        .isNotEmpty()
        .allMatch(listing -> squeezed(sources.toString()).contains(squeezed(listing)));
  }

  private static String read(Path file) throws IOException {
    return Files.readString(Writepath.CHECKOUT.resolve(file));
  }

  private static String squeezed(String code) {
    return code.replaceAll("\\s+", "");
  }
}
