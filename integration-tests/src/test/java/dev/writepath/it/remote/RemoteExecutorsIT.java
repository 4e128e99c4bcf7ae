package dev.writepath.it.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.writepath.it.support.Writepath;
import dev.writepath.it.support.Writepath.Outcome;
import dev.writepath.it.support.Writepath.Running;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A driver that listens, and executors that join it, each started as a user would. */
class RemoteExecutorsIT {
  private static final String TOKEN = "0123456789abcdef-for-tests";
  private static final List<String> ROWS =
      IntStream.range(0, 600).mapToObj(Integer::toString).toList();

  @TempDir Path folder;
  private final List<Running> started = new ArrayList<>();
  private Writepath writepath;
  private String address;

  @BeforeEach
  void prepare() throws IOException {
    writepath =
        new Writepath(folder)
            .with("WRITEPATH_TOKEN", TOKEN)
            .with("WRITEPATH_OPTS", "-Djava.io.tmpdir=" + folder);
    Files.writeString(folder.resolve("in.csv"), "id\n" + String.join("\n", ROWS) + "\n");
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = "127.0.0.1:" + free.getLocalPort();
    }
  }

  @AfterEach
  void endProcesses() {
    started.forEach(running -> running.process().destroyForcibly().onExit().join());
  }

  @Test
  void refusesEveryWrongExecutorOfATlsDriverAndWritesWithTheRightOne() throws Exception {
    certify("driver");
    certify("other");
    Files.writeString(folder.resolve("wrong"), "another-token-of-some-length\n");
    Running driver = write("--tls-cert", "driver.pem", "--tls-key", "driver.key");
    awaitWords(driver, "writepath executor --driver " + address + " --tls-ca");

    assertThat(refusalOf(join())).contains("requires TLS");
    assertThat(refusalOf(join("--tls-ca", "other.pem"))).contains("handshake failed");
    assertThat(
            refusalOf(
                join(
                    "--tls-ca",
                    "driver.pem",
                    "--driver",
                    address.replace("127.0.0.1", "localhost"))))
        .contains("handshake failed", "localhost");
    assertThat(refusalOf(join("--tls-ca", "driver.pem", "--token-file", "wrong")))
        .contains("refused the token");
    Running right = join("--tls-ca", "driver.pem");

    Outcome outcome = driver.await().expectExit(0);
    assertThat(outcome.err())
        .contains("speaks no TLS", "handshake failed", "token is not")
        .doesNotContain(TOKEN);
    assertThat(outcome.json().at("/executors/0/pid").asLong()).isEqualTo(right.process().pid());
    assertThat(right.await().expectExit(0).err().lines())
        .filteredOn(line -> line.contains("writing to"))
        .singleElement()
        .asString()
        .matches("Job \\S+: writing to .*/out");
    assertThat(rowsWritten()).containsExactlyInAnyOrderElementsOf(ROWS);
  }

  @Test
  void writesEveryRowOnceWhileExecutorsFreezeLeaveDieAndJoin() throws Exception {
    writepath.with("WRITEPATH_OPTS", "-XX:+PrintCommandLineFlags -Djava.io.tmpdir=" + folder);
    Running frozen = join("--executor-memory", "300m");
    awaitWords(frozen, "Waiting up to");
    assertThat(frozen.out())
        .content()
        .contains("TieredStopAtLevel=4", "MaxHeapSize=" + (300 << 20), "+UseParallelGC");
    Running driver = write(holding(), "--conf", "spark.network.timeout=4s");
    awaitHeld(1);
    assertThat(shell("kill -STOP " + frozen.process().pid())).isZero();

    Running leaving = join();
    awaitHeld(2);
    leaving.process().destroy();
    leaving.await().expectExit(130);
    Running dying = join();
    awaitHeld(3);
    dying.process().destroyForcibly();
    awaitWords(driver, "No executor is left");
    Running last = join("--cores", 2);
    Outcome outcome = driver.await().expectExit(0);
    last.await().expectExit(0);
    Files.createFile(folder.resolve("go"));
    assertThat(shell("kill -CONT " + frozen.process().pid())).isZero();

    assertThat(frozen.await().expectExit(1).err()).contains("This executor has stopped");
    assertThat(folder.resolve("failed-1")).content().contains("may write no more");
    assertThat(outcome.err()).contains("no heartbeat", "was told to stop", "--cores 2");
    assertThat(rowsWritten()).containsExactlyInAnyOrderElementsOf(ROWS);
    assertThat(namesIn("out")).noneMatch(name -> name.matches("_temporary|.writepath.*"));
  }

  @Test
  void anOutputOnAnotherDiskIsFoundBeforeAnOldRowIsDeleted() throws Exception {
    assumeTrue(shell("unshare -Urm mount -t tmpfs none .") == 0, "needs mount namespaces");
    Files.writeString(
        Files.createDirectory(folder.resolve("out")).resolve("part-old.csv"), "old\n");
    Running driver = write("--mode", "overwrite", "--protocol", "v1");
    joinWithOwn("out");

    Outcome outcome = driver.await().expectExit(2);

    assertThat(outcome.condition()).isEqualTo("PATH_NOT_SHARED");
    assertThat(outcome.err())
        .contains("the folder " + folder.resolve("out"), "Nothing was changed");
    assertThat(namesIn("out")).containsExactly("part-old.csv");
  }

  @Test
  void aLateExecutorWithAnotherDiskOrWithTlsIsTurnedAwayAndTheJobGoesOn() throws Exception {
    assumeTrue(shell("unshare -Urm mount -t tmpfs none .") == 0, "needs mount namespaces");
    certify("other");
    Running driver = write(holding());
    join();
    awaitHeld(1);

    assertThat(joinWithOwn("out").await().expectExit(1).err())
        .contains("does not share the folder");
    assertThat(refusalOf(join("--tls-ca", "other.pem"))).contains("speaks no TLS");
    Files.createFile(folder.resolve("go"));

    assertThat(driver.await().expectExit(0).err()).contains("does not share", "has no --tls-cert");
    assertThat(rowsWritten()).containsExactlyInAnyOrderElementsOf(ROWS);
    assertThat(namesIn("out")).noneMatch(name -> name.startsWith(".writepath"));
  }

  @Test
  void theSameExecutorsServeEveryRunOfABench() throws Exception {
    Running bench =
        start(
            "bench",
            "--listen",
            address,
            "--executors",
            "1,2",
            "--protocol",
            "v1,journal",
            "--rows",
            100,
            "--tasks",
            2,
            "--warmups",
            0,
            "--repeats",
            1,
            "--dir",
            folder,
            "--json");
    List<Running> executors = List.of(join(), join());

    JsonNode runs = bench.await().expectExit(0).json().get("runs");

    assertThat(runs).extracting(run -> run.get("executors").asInt()).containsExactly(1, 2, 1, 2);
    for (Running executor : executors) {
      executor.await().expectExit(0);
    }
  }

  private Running write(Object... flags) throws IOException {
    List<Object> all = new ArrayList<>();
    for (Object flag : flags) {
      all.addAll(flag instanceof List<?> list ? list : List.of(flag));
    }
    return start(
        "write",
        "in.csv",
        "out",
        "--schema",
        "id INT",
        "--format",
        "csv",
        "--option",
        "header=false",
        "--json",
        "--conf",
        "spark.sql.files.maxPartitionBytes=600",
        "--listen",
        address,
        all);
  }

  private Running join(Object... flags) throws IOException {
    return start("executor", "--driver", address, "--cores", 1, List.of(flags));
  }

  /** An executor for which that folder is on a disk of its own. */
  private Running joinWithOwn(String name) throws IOException {
    Path out = Files.createTempFile(folder, "executor", ".out");
    Path err = Files.createTempFile(folder, "executor", ".err");
    ProcessBuilder builder =
        new ProcessBuilder(
            "unshare",
            "-Urm",
            "sh",
            "-c",
            "mount -t tmpfs none \"$1\" && exec \"$2\" executor --driver \"$3\"",
            "sh",
            folder.resolve(name).toString(),
            Writepath.CHECKOUT.resolve("writepath").toString(),
            address);
    builder.environment().put("WRITEPATH_TOKEN", TOKEN);
    builder.environment().put("WRITEPATH_OPTS", "-Djava.io.tmpdir=" + folder);
    return track(
        new Running(
            builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err));
  }

  private Running start(Object... arguments) throws IOException {
    return track(writepath.start(arguments));
  }

  private Running track(Running running) {
    started.add(running);
    return running;
  }

  private List<String> holding() throws IOException {
    String entry = Hold.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream jar =
            new JarOutputStream(Files.newOutputStream(folder.resolve("hold.jar")));
        InputStream code = Hold.class.getResourceAsStream("/" + entry)) {
      jar.putNextEntry(new JarEntry(entry));
      code.transferTo(jar);
    }
    // Hold waits for the rename in commitTask, which the default protocol does not make.
    return List.of(
        "--protocol",
        "v1",
        "--jars",
        "hold.jar",
        "--conf",
        "writepath.interceptors=" + Hold.class.getName(),
        "--conf",
        Hold.FOLDER + "=" + folder);
  }

  /** With the manual's command. */
  private void certify(String name) throws Exception {
    assumeTrue(shell("command -v openssl") == 0, "needs openssl");
    String command =
        "openssl req -x509 -newkey rsa:2048 -nodes -days 365 -subj /CN=writepath -addext subjectAltName=IP:127.0.0.1 -keyout %s.key -out %s.pem";
    assertThat(shell(command.replace("%s", name))).isZero();
  }

  private int shell(String command) throws Exception {
    return new ProcessBuilder("sh", "-c", command).directory(folder.toFile()).start().waitFor();
  }

  private void awaitHeld(int executor) {
    until(() -> Files.exists(folder.resolve("held-" + executor)));
  }

  private List<String> namesIn(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }

  private List<String> rowsWritten() throws IOException {
    List<String> rows = new ArrayList<>();
    for (String name : namesIn("out")) {
      if (name.startsWith("part-")) {
        rows.addAll(Files.readAllLines(folder.resolve("out").resolve(name)));
      }
    }
    return rows;
  }

  private static String refusalOf(Running executor) throws Exception {
    return executor.await().expectExit(2).err();
  }

  private static void awaitWords(Running running, String words) throws IOException {
    until(() -> !running.process().isAlive() || Files.readString(running.err()).contains(words));
    assertThat(Files.readString(running.err())).contains(words);
  }

  private static void until(Callable<Boolean> condition) {
    await().atMost(Writepath.PATIENCE).until(condition);
  }
}
