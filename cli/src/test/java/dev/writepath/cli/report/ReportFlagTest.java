package dev.writepath.cli.report;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.cli.console.Console;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportFlagTest {
  @TempDir Path folder;

  @BeforeEach
  void input() throws IOException {
    Path in = Files.createDirectory(folder.resolve("in"));
    Files.createFile(in.resolve("a.csv"));
    Files.createSymbolicLink(folder.resolve("alias"), in);
    Files.createSymbolicLink(in.resolve("linked.csv"), Files.createFile(folder.resolve("far.csv")));
  }

  @ParameterizedTest
  @CsvSource({
    "in/*.csv, in/a.csv",
    "in/*.csv, in/new.csv",
    "in/*, in/r.html",
    "i*, in/r.html",
    "alias/*.csv, in/a.csv",
    "in/*.csv, alias/../alias/a.csv",
    "in/*.csv, far.csv",
    "in, far.csv"
  })
  void aPageThatWouldBeInputIsRefused(String input, String page) {
    assertThatThrownBy(() -> check(input, page)).hasMessageContaining("taken for data");
  }

  @ParameterizedTest
  @CsvSource({"in/*.csv, in/r.html", "in/*, in/_r.html", "in/a*.csv, far.csv", "in/[, r.html"})
  void anyOtherIsAllowed(String input, String page) {
    assertThatCode(() -> check(input, page)).doesNotThrowAnyException();
  }

  private void check(String input, String page) {
    ReportFlag flag = new ReportFlag();
    flag.file = folder + "/" + page;
    flag.check(
        new Console(OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false),
        List.of(folder + "/" + input));
  }
}
