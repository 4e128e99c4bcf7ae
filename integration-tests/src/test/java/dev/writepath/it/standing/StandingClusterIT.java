package dev.writepath.it.standing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writepath.event.Step;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Gate;
import dev.writepath.it.support.Trees;
import dev.writepath.it.support.UserJar;
import dev.writepath.it.support.Writepath;
import dev.writepath.it.support.Writepath.Outcome;
import dev.writepath.it.support.Writepath.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands on a cluster that stays up. Each test is a client in a folder of its own. */
class StandingClusterIT {
  private static final List<String> ROWS = List.of("1", "2");

  @TempDir static Path home;
  private static final List<ProcessHandle> drivers = new ArrayList<>();

  @TempDir Path folder;
  private Writepath client;

  @BeforeAll
  static void startTheSharedCluster() throws Exception {
    start("default", 3);
  }

  @AfterAll
  static void endTheDrivers() {
    drivers.forEach(ProcessHandle::destroy);
    drivers.forEach(StandingClusterIT::awaitEnd);
  }

  @BeforeEach
  void writeInput() throws IOException {
    Trees.write(folder.resolve("in.csv"), "id\n1\n2\n");
    client = in(folder);
  }

  @Test
  void threeExecutorsRunThreeCommandsAtOnce() throws Exception {
    List<Gate> gates = List.of(new Gate(folder), new Gate(folder), new Gate(folder));
    List<Running> jobs = new ArrayList<>();
    List<ProcessHandle> executors = new ArrayList<>();
    for (Gate gate : gates) {
      jobs.add(write("default", "out" + jobs.size(), gate.before(Step.COMMIT_TASK, 0)));
      executors.add(gate.awaitArrival());
    }

    JsonNode status = client.run("cluster", "status", "--json").expectExit(0).json();

    assertThat(executors).doesNotHaveDuplicates();
    assertThat(status.get("executors")).hasSize(3);
    assertThat(status.get("jobs").findValuesAsText("status"))
        .filteredOn("running"::equals)
        .hasSize(3);
    for (int i = 0; i < 3; i++) {
      gates.get(i).open();
      assertThat(jobs.get(i).await().expectExit(0).json().get("rows").asInt()).isEqualTo(2);
      assertThat(DuckDb.select("id", folder.resolve("out" + i))).isEqualTo(ROWS);
    }
  }

  @Test
  void pathsAreTheClientsAndSettingsAreTheJobs() throws Exception {
    Trees.write(folder.resolve("bad.csv"), "id\n1\nx\n");
    onDefault(
            "write bad.csv first --column-type id=INT --bad-rows rejects --report page.html --conf spark.sql.parquet.compression.codec=gzip")
        .expectExit(0);
    onDefault("write in.csv first --mode append").expectExit(0);

    assertThat(Trees.visibleFiles(folder.resolve("first")))
        .extracting(file -> file.getFileName().toString().split("\\.", -1)[1])
        .containsExactlyInAnyOrder("gz", "snappy");
    assertThat(Trees.visibleFiles(folder.resolve("rejects"))).hasSize(1);
    assertThat(folder.resolve("page.html")).isNotEmptyFile();

    assertThat(onDefault("compact first").expectExit(0).json().get("files").asInt()).isEqualTo(1);
    onDefault("write first table:db.t --warehouse lake --catalog jdbc:sqlite:own.db").expectExit(0);
    assertThat(folder.resolve("own.db")).exists();
    assertThat(DuckDb.query("SELECT id FROM '%s/lake/**/*.parquet' ORDER BY id".formatted(folder)))
        .containsExactly("1", "1", "2");
  }

  @Test
  void aBenchmarkRunsOnTheClustersExecutors() throws Exception {
    JsonNode run =
        onDefault(
                "bench --protocol journal --input in.csv --warmups 0 --repeats 1 --dir work --save runs.json")
            .expectExit(0)
            .json()
            .at("/runs/0");

    assertThat(List.of("executors", "slots", "rows", "verified"))
        .map(field -> run.get(field).asText())
        .containsExactly("3", "3", "2", "true");
    assertThat(folder.resolve("runs.json")).isNotEmptyFile();
  }

  @Test
  void refusalsAreThoseOfALocalRun() throws Exception {
    Outcome local = client.run("write", "absent.csv", "out", "--json").expectExit(2);
    Outcome remote = onDefault("write absent.csv out").expectExit(2);

    assertThat(remote.err()).isEqualTo(local.err());
    assertThat(remote.json().get("error")).isEqualTo(local.json().get("error"));
    assertThat(
            onDefault("write in.csv out --conf spark.hadoop.fs.s3a.bucket.b.retry.limit=1")
                .expectExit(2)
                .err())
        .contains("belongs to the cluster");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void anInterruptedOrKilledClientCancelsItsJob() throws Exception {
    Gate first = new Gate(folder);
    Running interrupted = write("default", "out", first.before(Step.COMMIT_TASK, 0));
    first.awaitArrival();
    interrupted.process().toHandle().destroy();

    assertThat(interrupted.await().expectExit(130).condition()).isEqualTo("INTERRUPTED");
    assertThat(folder.resolve("out")).doesNotExist();

    Gate second = new Gate(folder);
    Running killed = write("default", "out", second.before(Step.COMMIT_TASK, 0));
    second.awaitArrival();
    killed.process().destroyForcibly();
    killed.await();

    await().atMost(Writepath.PATIENCE).until(() -> Files.notExists(folder.resolve("out")));
    await()
        .atMost(Writepath.PATIENCE)
        .until(() -> !client.run("cluster", "status", "--json").out().contains("\"running\""));
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void theAddressIsPrivateAndASecondStartOrAnotherBuildIsRefused() throws Exception {
    Path address = home.resolve("writepath/clusters/default.properties");
    Files.writeString(
        address.resolveSibling("older.properties"),
        Files.readString(address).replaceAll("build=.*", "build=older"));
    Files.writeString(
        address.resolveSibling("stranger.properties"),
        Files.readString(address).replaceAll("token=.*", "token=wrong"));

    assertThat(Files.getPosixFilePermissions(address))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(client.run("cluster", "start", "--json").expectExit(2).condition())
        .isEqualTo("CLUSTER_ALREADY_RUNNING");
    assertThat(write("older", "out", List.of()).await().expectExit(2).condition())
        .isEqualTo("CLUSTER_OF_ANOTHER_BUILD");
    write("stranger", "out", List.of()).await().expectExit(2);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void clientsOfADeadDriverSayWhatIsKnownAndStopLetsACommitFinish() throws Exception {
    ProcessHandle driver = start("doomed", 1);
    List<ProcessHandle> executors = driver.descendants().toList();
    Gate inCommit = new Gate(folder);
    Running committing = write("doomed", "a", inCommit.before(Step.COMMIT_JOB, -1));
    inCommit.awaitArrival();
    Gate inTask = new Gate(folder);
    Running writing = write("doomed", "b", inTask.before(Step.COMMIT_TASK, 0));
    inTask.awaitArrival();

    driver.destroyForcibly();

    assertThat(committing.await().expectExit(3).condition()).isEqualTo("COMMIT_STATE_UNKNOWN");
    assertThat(writing.await().expectExit(1).err()).contains("DRIVER_LOST", "had not begun");
    assertThat(executors).hasSize(1).allSatisfy(StandingClusterIT::awaitEnd);
    assertThat(write("doomed", "c", List.of()).await().expectExit(2).err()).contains("stale");

    driver = start("doomed", 1);
    Gate lastCommit = new Gate(folder);
    Running finishing = write("doomed", "c", lastCommit.before(Step.COMMIT_JOB, -1));
    lastCommit.awaitArrival();
    Running stop = client.start("cluster", "stop", "--name", "doomed");
    await()
        .atMost(Writepath.PATIENCE)
        .until(() -> Files.readString(finishing.err()).contains("Stopping safely"));
    lastCommit.open();

    finishing.await().expectExit(0);
    stop.await().expectExit(0);
    assertThat(DuckDb.select("id", folder.resolve("c"))).isEqualTo(ROWS);
    awaitEnd(driver);
  }

  /** Returns the driver. */
  private static ProcessHandle start(String name, int executors) throws Exception {
    JsonNode started =
        in(home)
            .run(
                List.of("cluster", "start", "--name", name, "--json"),
                List.of("--executors", executors, "--cores", 1),
                List.of("--jars", UserJar.of(home, Gate.class)))
            .expectExit(0)
            .json();
    drivers.add(ProcessHandle.of(started.get("pid").asLong()).orElseThrow());
    return drivers.get(drivers.size() - 1);
  }

  private static Writepath in(Path workingFolder) {
    return new Writepath(workingFolder).with("XDG_STATE_HOME", home);
  }

  /** The cluster has a gate's jar already, so its first two flags are left out. */
  private Running write(String cluster, String output, List<Object> gate) throws IOException {
    return client.start(
        "write", "in.csv", output, "--cluster", cluster, "--json", gate.stream().skip(2).toList());
  }

  private Outcome onDefault(String command) throws Exception {
    return client.run(List.of(command.split(" ", -1)), "--cluster", "default", "--json");
  }

  /** A process that has ended and that nobody has reaped has no command. */
  private static void awaitEnd(ProcessHandle process) {
    await().atMost(Writepath.PATIENCE).until(() -> process.info().command().isEmpty());
  }
}
