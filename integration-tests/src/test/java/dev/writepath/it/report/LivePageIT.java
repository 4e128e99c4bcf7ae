package dev.writepath.it.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writepath.event.Step;
import dev.writepath.it.report.Browser.Screen;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Gate;
import dev.writepath.it.support.Trees;
import dev.writepath.it.support.UserJar;
import dev.writepath.it.support.Writepath;
import dev.writepath.it.support.Writepath.Running;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page of a standing cluster. The tests share one cluster, and each finds its own jobs. */
class LivePageIT extends InBrowser {
  private static final String IMAGE = "<img src=x onerror=alert(1)>";
  private static final String SECRET = "Made-up-Secret-42";

  @TempDir static Path folder;
  private static Writepath writepath;
  private static URI page;

  @BeforeAll
  static void startCluster() throws Exception {
    Trees.write(folder.resolve("in.csv"), "1\n2\n3\n");
    writepath = new Writepath(folder).with("XDG_STATE_HOME", folder.resolve("state"));
    List<Object> flags =
        List.of(
            "--executors",
            3,
            "--cores",
            1,
            "--warehouse",
            "lake",
            "--jars",
            UserJar.of(folder, Gate.class));
    JsonNode cluster = writepath.run("cluster", "start", flags, "--json").expectExit(0).json();
    page = URI.create(cluster.get("ui").asText());
  }

  @AfterEach
  void leaveThePage() {
    browser.leave();
  }

  @AfterAll
  static void stopCluster() throws Exception {
    writepath.run("cluster", "stop").expectExit(0);
  }

  @Test
  void showsThreeJobsOnThreeExecutorsWhileTheyRunAndThenStepByStep() throws Exception {
    browser.open(page, Screen.LAPTOP);
    List<String> outputs = List.of("a", "./b", "table:shop.c");
    List<Gate> gates = new ArrayList<>();
    List<Running> writes = new ArrayList<>();
    for (String output : outputs) {
      Gate gate = new Gate(folder);
      gates.add(gate);
      List<Object> flags = gate.before(Step.CLOSE_FILE, 0);
      // The first two name the gate's jar, which the cluster has.
      writes.add(write("in.csv", output, flags.subList(2, flags.size())));
    }
    List<String> pids = new ArrayList<>();
    for (Gate gate : gates) {
      pids.add("pid " + gate.awaitArrival().pid());
    }

    awaitCount(".slot.busy", 3);
    List<String> shown = List.of(absolute("a"), absolute("b"), "table:shop.c");
    assertThat(browser.texts("#running .output")).containsExactlyInAnyOrderElementsOf(shown);
    assertThat(browser.texts("#running .facts")).allMatch(text -> text.startsWith("0 of 1 task"));
    assertThat(browser.texts(".executor header span")).containsExactlyInAnyOrderElementsOf(pids);
    List<String> jobs = browser.each("#running .job", "e.dataset.job");
    assertThat(browser.each(".executor .slot", "e.dataset.ofJob"))
        .containsExactlyInAnyOrderElementsOf(jobs);

    for (int i = 0; i < gates.size(); i++) {
      gates.get(i).open();
      writes.get(i).await().expectExit(0);
    }
    awaitCount("#running .job", 0);
    assertThat(browser.findAll(".slot.busy")).isEmpty();
    JsonNode status = writepath.run("cluster", "status", "--json").expectExit(0).json();
    assertThat(status.get("ui").asText()).isEqualTo(page.toString());
    assertThat(status.get("jobs"))
        .filteredOn(job -> job.get("status").asText().equals("committed"))
        .map(job -> job.get("output").asText())
        .containsAll(shown);

    for (String output : shown) {
      openStepsOf(output);
      assertThat(browser.texts(".reader .totals")).containsExactly("3 new rows");
      if (output.equals(absolute("a"))) {
        assertThat(browser.tree()).containsExactlyInAnyOrderElementsOf(Trees.list(Path.of(output)));
      }
    }
    assertThat(DuckDb.select("*", folder.resolve("a"))).containsExactly("1", "2", "3");
  }

  @Test
  void aFailureShowsItsCauseAsTextAndWithoutSecrets() throws Exception {
    Trees.write(folder.resolve("bad.csv"), IMAGE + "\n");
    write("bad.csv", IMAGE + SECRET, List.of("--conf", "my.password=" + SECRET))
        .await()
        .expectExit(1);

    browser.open(page, Screen.PHONE);
    browser.find("[data-status=failed]");

    assertThat(browser.texts("[data-status=failed] :is(.output, .command, .error, .failures li)"))
        .hasSize(4)
        .allMatch(text -> text.contains(IMAGE));
    assertThat(browser.findAll("img")).isEmpty();
    browser.assertNoSidewaysScroll();
    assertThat(request("GET", page.getPath() + "state", page.getAuthority()))
        .contains("my.password=***")
        .doesNotContain(SECRET);
    openStepsOf(absolute(IMAGE + "***"));
    assertThat(browser.data().toString()).contains(IMAGE).doesNotContain(SECRET);
    assertThat(browser.findAll("img")).isEmpty();
  }

  @Test
  void keepsOnlyTheBeginningOfALongJob() throws Exception {
    Trees.write(folder.resolve("long.csv"), "1234567\n".repeat(210));
    write(
            "long.csv",
            "long",
            List.of("--format", "csv", "--conf", "spark.sql.files.maxPartitionBytes=8"))
        .await()
        .expectExit(0);

    openStepsOf(absolute("long"));

    assertThat(browser.texts(".heading").get(0)).contains("Only the beginning of this job");
    assertThat(browser.data().at("/runs/0/attempts"))
        .hasSizeBetween(10, 200)
        .allMatch(attempt -> attempt.get("outcome").asText().equals("succeeded"));
  }

  @Test
  void answersOnlyAGetWithItsOwnTokenAndHost() throws Exception {
    String host = page.getAuthority();
    String state = page.getPath() + "state";
    assertThat(request("GET", page.getPath(), "localhost:8080"))
        .startsWith("HTTP/1.1 200")
        .containsIgnoringCase("Referrer-Policy: no-referrer")
        .containsIgnoringCase("Content-Security-Policy: default-src 'none'; script-src 'self'");
    assertThat(request("GET", state, host)).startsWith("HTTP/1.1 200");
    assertThat(request("POST", state, host)).startsWith("HTTP/1.1 405");
    assertThat(request("GET", page.getPath() + "jobs/99", host)).startsWith("HTTP/1.1 404");
    for (String other : List.of("example.test", "localhost.example.test:" + page.getPort())) {
      assertThat(request("GET", state, other)).startsWith("HTTP/1.1 403");
    }
    String address =
        Files.readString(folder.resolve("state/writepath/clusters/default.properties"));
    String commandToken = address.replaceFirst("(?s).*token=(\\w+).*", "$1");
    for (String path : List.of("/", "/state", "/" + commandToken + "/state")) {
      assertThat(request("GET", path, host)).startsWith("HTTP/1.1 403");
    }
  }

  private static Running write(String input, String output, List<Object> flags) throws IOException {
    return writepath.start(
        "write", input, output, "--schema", "id INT", "--cluster", "default", flags);
  }

  private static String absolute(String name) throws IOException {
    return folder.toRealPath().resolve(name).toString();
  }

  /** Follows a finished job's link, and goes to its last step. */
  private void openStepsOf(String output) {
    browser.open(page, Screen.LAPTOP);
    browser.find("#finished .job");
    browser
        .findAll("#finished .job a")
        .get(browser.texts("#finished .output").indexOf(output))
        .click();
    browser.find("[data-step]");
    browser.press(Keys.END);
    assertThat(browser.step()).isEqualTo(browser.lastStep());
  }

  private void awaitCount(String selector, int count) {
    await(selector)
        .atMost(Writepath.PATIENCE)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(50))
        .until(() -> browser.findAll(selector).size() == count);
  }

  /** By hand, since Java's HTTP clients choose the Host header themselves. */
  private static String request(String method, String path, String host) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), page.getPort())) {
      String head =
          "%s %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n".formatted(method, path, host);
      socket.getOutputStream().write(head.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
