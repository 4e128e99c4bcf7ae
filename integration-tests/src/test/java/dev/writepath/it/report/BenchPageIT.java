package dev.writepath.it.report;

import static dev.writepath.text.Amounts.time;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writepath.it.report.Browser.Screen;
import dev.writepath.it.support.UserJar;
import dev.writepath.it.support.Writepath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

/** The page of {@code writepath bench}, beside the JSON that the same command printed. */
class BenchPageIT extends InBrowser {
  private static final List<String> PHASES = List.of("setup", "tasks", "taskCommit", "commit");

  @TempDir static Path folder;
  private static Path page;
  private static JsonNode report;
  private static List<JsonNode> verified;

  @BeforeAll
  static void runTheBenchmark() throws Exception {
    page = folder.resolve("bench.html");
    Writepath writepath = new Writepath(folder);
    List<String> small =
        List.of("bench --format csv --rows 600 --tasks 3 --partitions 2 --warmups 0".split(" "));
    writepath.run(small, "--protocol", "v1", "--repeats", 1, "--save", "then.json").expectExit(0);
    report =
        writepath
            .run(
                small,
                List.of("--protocol", "v1,journal," + RefusingCommitter.class.getName()),
                List.of("--jars", UserJar.of(folder, RefusingCommitter.class)),
                List.of("--compare", "then.json", "--with-chaos", "--scenario", "overwrite-fails"),
                List.of("--json", "--report", page))
            .expectExit(1)
            .json();
    verified = List.of(report.at("/runs/0"), report.at("/runs/1"));
  }

  @Test
  void barsOfTimeAreAsLongAsThePhases() {
    browser.open(page);

    List<Double> seconds = new ArrayList<>();
    for (JsonNode run : verified) {
      seconds.add(run.at("/seconds/tasks").asDouble());
      seconds.add(run.at("/seconds/commit").asDouble());
      seconds.add(run.at("/jobSeconds/max").asDouble() - run.at("/jobSeconds/min").asDouble());
    }
    assertDrawnToScale(
        "[data-chart=time] [data-bar] :is([data-fill=solid], [data-fill=hatch], span)", seconds);
    assertThat(browser.texts("[data-chart=time] .bench-end"))
        .containsExactlyElementsOf(
            verified.stream().map(run -> time(run.at("/jobSeconds/median").asDouble())).toList());
  }

  @Test
  void barsAndTablesOfStoreCallsHaveTheCounts() {
    browser.open(page);

    List<Double> calls = new ArrayList<>();
    for (JsonNode run : verified) {
      JsonNode byPhase = run.get("storeCallsByPhase");
      PHASES.stream()
          .map(phase -> byPhase.path(phase).valueStream().mapToDouble(JsonNode::asDouble).sum())
          .filter(count -> count > 0)
          .forEach(calls::add);
      for (var kind : run.get("storeCalls").properties()) {
        List<Object> row = new ArrayList<>(List.of(kind.getKey(), run.get("protocol").asText()));
        PHASES.forEach(phase -> row.add(byPhase.path(phase).path(kind.getKey()).asInt()));
        row.add(kind.getValue());
        assertThat(rows("kinds")).contains(row.toString());
      }
    }
    assertDrawnToScale("[data-chart=phases] [data-bar] [data-fill]", calls);
  }

  @Test
  void givesPercentilesFindingsVerdictsAndTheComparison() {
    browser.open(page);

    JsonNode tasks = report.at("/runs/0/taskSeconds");
    Stream<String> times =
        Stream.of("p50", "p95", "p99", "max").map(rank -> time(tasks.get(rank).asDouble()));
    assertThat(rows("tasks")).contains(Stream.concat(Stream.of("v1"), times).toList().toString());
    assertThat(browser.texts(".bench-findings li"))
        .isEqualTo(report.get("findings").valueStream().map(JsonNode::asText).toList());
    assertThat(rows("safety")).anyMatch(row -> row.startsWith("[overwrite-fails, unsafe, safe"));
    JsonNode change = report.at("/comparison/changes/0");
    assertDrawnToScale(
        "[data-chart=comparison] [data-bar] [data-fill]",
        List.of(
            change.at("/then/rowsPerSecond").asDouble(),
            change.at("/now/rowsPerSecond").asDouble()));
  }

  @Test
  void aDurationChartsEachRoundAgainstTheCommitsSoFar() throws Exception {
    Path history = folder.resolve("history.html");
    String flags =
        "bench --protocol journal --mode dynamic --writers 2 --duration 1ms --repeats 3 --format csv --rows 40 --tasks 1 --warmups 0 --json";
    JsonNode run =
        new Writepath(folder)
            .run(List.of(flags.split(" ")), "--report", history)
            .expectExit(0)
            .json()
            .at("/runs/0");

    browser.open(history);

    assertThat(run.get("rows").asInt()).as("one job's, and a fifth partition's").isEqualTo(48);
    assertThat(rows("commit-time"))
        .hasSize(3)
        .last()
        .isEqualTo("[journal, 6, %s]".formatted(time(run.at("/samples/2/commit").asDouble())));
    assertThat(browser.each("[data-chart=throughput] polyline", "e.getAttribute('points')"))
        .singleElement()
        .asString()
        .matches("(33[.\\d]+,[.\\d]+ ){2}66[.\\d]+,[.\\d]+ 100,[.\\d]+");
    assertThat(rows("commits")).singleElement().asString().startsWith("[journal, ");
  }

  @Test
  void aFailedRunHasItsErrorAsTextAndNoBar() {
    browser.open(page);

    assertThat(browser.find(".bench-failure").getText())
        .contains("RefusingCommitter", RefusingCommitter.WORDS);
    assertThat(browser.findAll("img")).isEmpty();
    assertThat(browser.each("[data-chart=time] [data-bar]", "e.dataset.bar"))
        .containsExactly("v1", "journal");
  }

  @ParameterizedTest
  @EnumSource
  void everyTableOpensByKeyboardAndFitsTheScreen(Screen screen) {
    browser.open(page, screen);
    browser.findAll(".bench summary").forEach(summary -> summary.sendKeys(Keys.ENTER));

    assertThat(browser.findAll(".bench table")).hasSize(8).allMatch(table -> table.isDisplayed());
    browser.assertNoSidewaysScroll();
  }

  private List<String> rows(String chart) {
    return browser.each(
        "[data-chart=%s] tbody tr".formatted(chart),
        "`[${[...e.cells].map(cell => cell.textContent).join(', ')}]`");
  }

  /** Measures what was drawn. A spread's line is never thinner than its two end marks. */
  private void assertDrawnToScale(String selector, List<Double> values) {
    List<Double> pixels =
        browser.each(selector, "e.getBoundingClientRect().width").stream()
            .map(Double::valueOf)
            .toList();
    assertThat(pixels).hasSameSizeAs(values);
    assertThat(Collections.max(pixels)).isGreaterThan(50);
    double scale = Collections.max(pixels) / Collections.max(values);
    for (int i = 0; i < values.size(); i++) {
      assertThat(pixels.get(i)).isCloseTo(values.get(i) * scale, within(2.0));
    }
  }
}
