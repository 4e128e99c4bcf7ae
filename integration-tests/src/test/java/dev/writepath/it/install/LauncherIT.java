package dev.writepath.it.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.writepath.it.support.Trees;
import dev.writepath.it.support.Writepath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which Java and which class archive {@code bin/writepath} accepts. A script plays the JVM. */
class LauncherIT {
  private static final String JAVA =
      """
      #!/bin/sh
      for word; do
        case $word in
          -version) echo "openjdk version \\"$VERSION\\" 2025-01-21" >&2; exit ;;
          -XX:DumpLoadedClassList=*) echo java/lang/Object >"${word#*=}"; exit ;;
          -XX:SharedArchiveFile=*) archive=${word#*=} ;;
        esac
      done
      case $* in
        *-Xshare:dump*) echo >>dumps; echo classes >"$archive"; eval "$WHILE_DUMPING" ;;
        *) printf %s "${archive:-none}" ;;
      esac
      """;

  @TempDir static Path shared;
  private static Path home;

  @TempDir Path folder;
  private Path cache;

  @BeforeAll
  static void unpack() throws Exception {
    home = Tarball.unpack(shared);
  }

  @BeforeEach
  void installJava() throws IOException {
    chmod(Trees.write(folder.resolve("jre/bin/java"), JAVA), "rwx------");
    cache = folder.toRealPath().resolve("cache");
  }

  @Test
  void saysThatThereIsNoJava() throws Exception {
    assertThat(launcher().with("JAVA_HOME", "/nowhere").run().expectExit(1).err())
        .contains("There is no /nowhere/bin/java", "Install Java 17 or later");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.8.0_442", "9", "11.0.26", "16-ea"})
  void refusesAnOldJavaByItsWordOrByItsFiles(String version) throws Exception {
    String message = "is Java " + version + ", which is too old";
    assertThat(launcher().with("VERSION", version).run().expectExit(1).err()).contains(message);

    Trees.write(folder.resolve("jre/release"), "A=\"b\"\nJAVA_VERSION=\"" + version + "\"\n");
    Trees.write(folder.resolve("jre/lib/modules"), "");
    assertThat(launcher().run().expectExit(1).err()).contains(message);
  }

  @Test
  void trainsOnceForEachJava() throws Exception {
    String first = archiveOf(launcher());

    assertThat(first).startsWith(cache + "/writepath/");
    assertThat(archiveOf(launcher().with("VERSION", "25"))).endsWith(".jsa").isNotEqualTo(first);
    assertThat(archiveOf(launcher())).isEqualTo(first);
    assertThat(dumps()).isEqualTo(2);
  }

  @Test
  void trainsNothingForHelp() throws Exception {
    assertThat(launcher().run("write", "--help").out()).isEqualTo("none");
    assertThat(cache).doesNotExist();
  }

  @Test
  void anExecutorUsesAnArchiveAndKeepsNoDriverWaitingForOne() throws Exception {
    List<String> executor = List.of("executor", "--driver", "localhost:7077");
    assertThat(launcher().run(executor).expectExit(0).out()).isEqualTo("none");
    assertThat(folder.resolve("dumps")).doesNotExist();

    String archive = archiveOf(launcher());

    assertThat(launcher().run(executor).out()).endsWith(".jsa").isEqualTo(archive);
  }

  @Test
  void replacesTheArchiveOfReplacedJars() throws Exception {
    String old = archiveOf(launcher());
    Files.setLastModifiedTime(home.resolve("lib/writepath-cli.jar"), FileTime.fromMillis(0));

    Path fresh = Path.of(archiveOf(launcher()));

    assertThat(fresh.toString()).isNotEqualTo(old);
    assertThat(Trees.visibleFiles(cache)).containsExactly(fresh);
  }

  @Test
  void goesWithoutWhileAnotherRunTrainsAndTakesOverOnceThatIsKilled() throws Exception {
    Writepath.Running training =
        launcher().with("WHILE_DUMPING", "touch held; sleep 600").start("demo");
    try {
      await().atMost(Writepath.PATIENCE).until(() -> Files.exists(folder.resolve("held")));
      assertThat(archiveOf(launcher())).isEqualTo("none");
    } finally {
      List<ProcessHandle> children = training.process().descendants().toList();
      training.process().destroyForcibly();
      training.await();
      children.forEach(ProcessHandle::destroyForcibly);
    }

    Path archive = Path.of(archiveOf(launcher()));

    assertThat(Trees.visibleFiles(cache)).containsExactly(archive);
  }

  @Test
  void triesAFailedTrainingAgainOnlyAfterADay() throws Exception {
    assertThat(archiveOf(launcher().with("WHILE_DUMPING", "exit 1"))).isEqualTo("none");
    assertThat(archiveOf(launcher())).isEqualTo("none");

    Files.setLastModifiedTime(Trees.visibleFiles(cache).get(0), FileTime.fromMillis(0));
    assertThat(archiveOf(launcher())).endsWith(".jsa");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rwxrwx---", "rwx---rwx"})
  void trustsNoArchiveThatOthersCouldHaveChanged(String mode) throws Exception {
    Path archive = Path.of(archiveOf(launcher()));

    for (Path open = archive; open.startsWith(cache); open = open.getParent()) {
      chmod(open, mode);
      assertThat(archiveOf(launcher())).as("with %s open", open).isEqualTo("none");
      chmod(open, "rwx------");
    }
    assertThat(archiveOf(launcher())).isEqualTo(archive.toString());
  }

  @Test
  void fallsBackOnTheHomeFolderAndThenOnNoArchive() throws Exception {
    Writepath launcher = launcher().with("XDG_CACHE_HOME", "relative");

    assertThat(archiveOf(launcher.with("HOME", folder))).contains("/.cache/writepath/");
    assertThat(archiveOf(launcher.with("HOME", ""))).isEqualTo("none");
    assertThat(archiveOf(launcher.with("XDG_CACHE_HOME", "/dev/null/cache"))).isEqualTo("none");
  }

  private Writepath launcher() {
    return new Writepath(home.resolve("bin/writepath"), folder)
        .with("JAVA_HOME", folder.resolve("jre"))
        .with("VERSION", "17.0.14")
        .with("XDG_CACHE_HOME", cache);
  }

  private static String archiveOf(Writepath launcher) throws Exception {
    Writepath.Outcome outcome = launcher.run("demo").expectExit(0);
    assertThat(outcome.err()).isEmpty();
    return outcome.out();
  }

  private int dumps() throws IOException {
    return Files.readAllLines(folder.resolve("dumps")).size();
  }

  private static void chmod(Path path, String mode) throws IOException {
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
  }
}
