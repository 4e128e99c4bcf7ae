package dev.writepath.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.writepath.cluster.ScriptedExecutor.Script;
import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.ExecutorInfo;
import dev.writepath.driver.cluster.ExecutorLauncher;
import dev.writepath.driver.cluster.LaunchRequest;
import dev.writepath.driver.cluster.LocalProcessLauncher;
import dev.writepath.driver.cluster.dispatch.Cluster;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What becomes of a cluster when its real processes are killed, frozen or cannot start. */
@Timeout(120)
class ExecutorProcessIT {
  @TempDir Path scratch;
  private final List<Event> events = new CopyOnWriteArrayList<>();
  private volatile Consumer<Long> onFirstGrant = pid -> {};

  @Test
  void theTaskOfAKilledExecutorRunsOnItsReplacement() throws Exception {
    onFirstGrant = pid -> signal("KILL", pid);
    try (Cluster cluster = start(Map.of())) {
      long finishedBy = run(cluster, Script.STALL_ONCE);

      assertThat(cluster.executors()).hasSize(2).endsWith(new ExecutorInfo("2", finishedBy));
      assertThat(losses()).containsExactly("it was killed (exit code 137)");
    }
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aFrozenExecutorIsKilledAndReplaced() throws Exception {
    onFirstGrant = pid -> signal("STOP", pid);
    try (Cluster cluster =
        start(Map.of("spark.network.timeout", "3s", "spark.executor.heartbeatInterval", "100ms"))) {
      long finishedBy = run(cluster, Script.STALL_ONCE);

      ExecutorInfo frozen = cluster.executors().get(0);
      assertThat(finishedBy).isNotEqualTo(frozen.pid());
      assertThat(ProcessHandle.of(frozen.pid())).isEmpty();
      assertThat(losses()).containsExactly("it sent no heartbeat for 3s (spark.network.timeout)");
    }
  }

  @Test
  void anAttemptThatIgnoresItsKillTakesItsExecutorWithIt() {
    Thread caller = Thread.currentThread();
    onFirstGrant = pid -> caller.interrupt();
    try (Cluster cluster = start(Map.of("spark.task.reaper.killTimeout", "1s"))) {
      assertThatThrownBy(() -> run(cluster, Script.IGNORE_KILL))
          .isInstanceOf(InterruptedException.class);

      assertThat(ProcessHandle.of(cluster.executors().get(0).pid())).isEmpty();
    }
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void anExecutorSurvivesCtrlCKeepsItsTokenPrivateAndEndsWithTheCluster() throws Exception {
    AtomicReference<String> token = new AtomicReference<>();
    ExecutorLauncher launcher =
        request -> {
          token.set(request.token());
          return ScriptedExecutor.LAUNCHER.launch(request);
        };
    ProcessHandle executor;
    try (Cluster cluster =
        Cluster.start(spec(OptionalLong.empty(), Map.of()), launcher, events::add)) {
      cluster.awaitReady();
      executor = ProcessHandle.of(cluster.executors().get(0).pid()).orElseThrow();
      signal("INT", executor.pid());

      assertThat(run(cluster, Script.SUCCEED)).isEqualTo(executor.pid());
      assertThat(Files.readString(Path.of("/proc", Long.toString(executor.pid()), "cmdline")))
          .contains(ScriptedExecutor.class.getName())
          .doesNotContain(token.get());
    }
    assertThat(events.toString()).doesNotContain(token.get());
    assertThat(executor.isAlive()).isFalse();
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void anExecutorWithTheWrongTokenIsTurnedAway() {
    ExecutorLauncher launcher =
        request ->
            new LocalProcessLauncher()
                .launch(
                    new LaunchRequest(
                        request.executorId(), request.driver(), "wrong", request.spec()));
    try (Cluster cluster =
        Cluster.start(spec(OptionalLong.empty(), Map.of()), launcher, events::add)) {
      assertThatThrownBy(cluster::awaitReady)
          .hasMessageContaining("the token is not this driver's");
    }
  }

  @Test
  void anExecutorThatCannotStartSaysWhy() {
    // The driver relays what the JVM prints, which would read as a failure of the build.
    PrintStream err = System.err;
    System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    try (Cluster cluster = start(Map.of("spark.executor.extraJavaOptions", "-XX:+NoSuchOption"))) {
      assertThatThrownBy(cluster::awaitReady)
          .hasFieldOrPropertyWithValue("condition", Condition.EXECUTOR_START_FAILED)
          .hasMessageContainingAll(
              "exited with code 1", "NoSuchOption", "spark.executor.extraJavaOptions");
      assertThatThrownBy(() -> run(cluster, Script.SUCCEED))
          .hasFieldOrPropertyWithValue("condition", Condition.EXECUTOR_START_FAILED);
    } finally {
      System.setErr(err);
    }
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void runningOutOfMemoryNamesTheRemedy() {
    try (Cluster cluster =
        Cluster.start(
            spec(OptionalLong.of(64 << 20), Map.of()), ScriptedExecutor.LAUNCHER, events::add)) {
      assertThatThrownBy(
              () ->
                  cluster.run(
                      0,
                      Script.EXHAUST_HEAP.job(Map.of("spark.task.maxFailures", "1")),
                      ScriptedExecutor.ONE_TASK,
                      (partition, output) -> {}))
          .hasMessageContainingAll("ran out of memory", "--executor-memory");
    }
  }

  @ParameterizedTest
  @EnumSource
  @EnabledOnOs(OS.LINUX)
  void anExecutorExitsWhenItsDriverIsKilled(DoomedDriver.Moment moment) throws Exception {
    Process driver =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                DoomedDriver.class.getName(),
                moment.name(),
                scratch.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    long executor;
    try {
      executor = Long.parseLong(driver.inputReader().readLine());
      assertThat(isRunning(executor)).isTrue();
    } finally {
      driver.destroyForcibly();
    }

    await().atMost(Duration.ofSeconds(60)).until(() -> !isRunning(executor));
    assertThat(scratch).isEmptyDirectory();
  }

  /** In a container nobody may reap an orphan, and {@link ProcessHandle} takes it for alive. */
  private static boolean isRunning(long pid) throws IOException {
    try {
      return !Files.readString(Path.of("/proc", Long.toString(pid), "status")).contains("(zombie)");
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  private Cluster start(Map<String, String> settings) {
    return Cluster.start(
        spec(OptionalLong.empty(), settings),
        ScriptedExecutor.LAUNCHER,
        event -> {
          events.add(event);
          Call call = event.call();
          if (call.step() == Step.GRANT_COMMIT && call.actor().attempt().number() == 0) {
            onFirstGrant.accept(Long.parseLong(call.argument("pid")));
          }
        });
  }

  private ClusterSpec spec(OptionalLong memory, Map<String, String> settings) {
    return new ClusterSpec(
        1, 1, memory, Settings.of(settings).with("spark.local.dir", scratch.toString()));
  }

  private static long run(Cluster cluster, Script script) throws IOException, InterruptedException {
    AtomicLong pid = new AtomicLong();
    cluster.run(
        0,
        script.job(Map.of()),
        ScriptedExecutor.ONE_TASK,
        (partition, output) -> pid.set(output.getRows()));
    return pid.get();
  }

  private List<String> losses() {
    return events.stream()
        .filter(event -> event.step() == Step.EXECUTOR_LOST)
        .map(event -> event.call().argument("reason"))
        .toList();
  }

  private static void signal(String name, long pid) {
    try {
      Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid).start();
      assertThat(kill.onExit().join().exitValue()).isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
