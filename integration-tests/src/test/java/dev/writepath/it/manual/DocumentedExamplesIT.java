package dev.writepath.it.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.driver.WriteSession;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Page;
import dev.writepath.it.support.Trees;
import dev.writepath.it.support.Writepath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's first commands run as written, and its listings are code that the build runs. */
class DocumentedExamplesIT {
  private static final Path SH = Path.of("sh");
  private static final String SCENARIOS =
      "lab/src/main/java/dev/writepath/lab/scenario/Scenarios.java";
  private static final String THIS_FILE =
      "integration-tests/src/test/java/dev/writepath/it/manual/DocumentedExamplesIT.java";

  @Test
  void theReadmesCommandsRun(@TempDir Path clone) throws Exception {
    Path launcher =
        Trees.write(clone.resolve("writepath"), "#!/bin/sh\nexec \"$CHECKOUT/writepath\" \"$@\"\n");
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
    Writepath shell =
        new Writepath(SH, clone).with("CHECKOUT", Writepath.CHECKOUT).with("TMPDIR", clone);
    shell.run("-c", "cp -RL \"$CHECKOUT/samples\" .").expectExit(0);

    Page.of("README.md").run(shell);

    assertThat(DuckDb.select("count(*), count(price), sum(quantity)", clone.resolve("out")))
        .containsExactly("12|11|36");
  }

  @Test
  void theTutorialsCommandsPrintWhatItShows(@TempDir Path temp) throws Exception {
    Page.of("docs/tutorial.md").run(new Writepath(SH, Writepath.CHECKOUT).with("TMPDIR", temp));
  }

  /** The tutorial's test runs this recipe in a clone, and the package's test in the package. */
  @Test
  void theTutorialCompilesAProtocolAsTheApiPageDoes() {
    assertThat(Page.of("docs/java-api.md").blocks("sh"))
        .filteredOn(block -> block.contains("javac"))
        .singleElement()
        .isIn(Page.of("docs/tutorial.md").blocks("sh"));
  }

  @Test
  void theApiPagesReadGivesTheFirstRows() throws IOException {
    String input = Writepath.CHECKOUT.resolve("samples/orders/monday.csv").toString();

    List<Object> items = new ArrayList<>();
    try (WriteSession session = WriteSession.builder().withoutExecutors().open()) {
      session.read(input).limit(2).forEach(row -> items.add(row.get("item")));
    }

    assertThat(items).containsExactly("kettle", "mug");
  }

  @ParameterizedTest
  @ValueSource(strings = {"docs/java-api.md", "docs/committers/fault-lab.md", "CONTRIBUTING.md"})
  void eachListingIsPartOfASourceFile(String page) throws IOException {
    StringBuilder sources = new StringBuilder(Page.of("examples/pom.xml").text());
    for (Path file : Trees.visibleFiles(Writepath.CHECKOUT.resolve("examples/src"))) {
      sources.append(Files.readString(file));
    }
    String code = squeezed(sources + Page.of(SCENARIOS).text() + Page.of(THIS_FILE).text());

    assertThat(Page.of(page).blocks("java|xml"))
        .isNotEmpty()
        .allMatch(listing -> code.contains(squeezed(listing)));
  }

  private static String squeezed(String code) {
    return code.replaceAll("\\s+", "");
  }
}
