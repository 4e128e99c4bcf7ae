package dev.writepath.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.copyOfRange;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalStoreTest {
  private final Configuration conf = new Configuration(false);
  private FileSystem fs;

  @TempDir File folder;

  @BeforeEach
  void configure() throws IOException {
    Stores.configure(conf);
    fs = FileSystem.getLocal(conf);
  }

  @Test
  void winsOverTheFileSystemThatHadoopHasCached() throws IOException {
    FileSystem cached = FileSystem.getLocal(new Configuration(false));
    assertThat(cached).isNotInstanceOf(LocalStore.class);
    assertThat(path("a").getFileSystem(new Configuration(conf))).isInstanceOf(LocalStore.class);
    assertThat(FileSystem.getLocal(new Configuration(false))).isSameAs(cached);
  }

  @Test
  void eachCallIsObservedOnce() throws IOException {
    List<String> calls = new ArrayList<>();
    StoreObserver recorder =
        new StoreObserver() {
          @Override
          public <T> T observe(StoreCall call, IoCallable<T> proceed) throws IOException {
            calls.add(call.kind() + " " + call.path().getName());
            return proceed.call();
          }
        };
    StoreCalls.observedBy(
        recorder,
        () -> {
          fs.create(path("deep/a")).close();
          fs.createFile(path("deep/b")).build().close();
          fs.open(path("deep/a")).close();
          fs.openFile(path("deep/b")).build().join().close();
          fs.exists(path("c"));
          fs.getFileStatus(path("deep"));
          fs.listStatus(path("deep"));
          fs.listStatusIterator(path("deep")).next();
          fs.listLocatedStatus(path("deep")).next();
          fs.mkdirs(path("d/e"));
          fs.rename(path("deep"), path("missing/f"));
          return fs.delete(path("missing"), true);
        });
    assertThat(calls)
        .containsExactly(
            "CREATE a",
            "CREATE b",
            "OPEN a",
            "OPEN b",
            "STAT c",
            "STAT deep",
            "LIST deep",
            "LIST deep",
            "LIST deep",
            "MKDIRS e",
            "RENAME deep",
            "DELETE missing");
  }

  @Test
  void writesOfEverySizeReadBack() throws IOException {
    Random random = new Random(1);
    byte[] bytes = new byte[5 << 20];
    random.nextBytes(bytes);
    FSDataOutputStream out = fs.create(path("a"));
    for (int at = 0; at < bytes.length; ) {
      out.write(bytes[at++]);
      int length = Math.min(bytes.length - at, random.nextInt(1 << random.nextInt(23)));
      out.write(bytes, at, length);
      at += length;
    }
    out.hsync();
    assertThat(new File(folder, "a")).hasBinaryContent(bytes);
    out.close();
    assertThatThrownBy(() -> out.write(1)).isInstanceOf(IOException.class);
    try (FSDataInputStream in = fs.open(path("a"))) {
      byte[] middle = new byte[3 << 20];
      in.readFully(7, middle);
      assertThat(middle).isEqualTo(copyOfRange(bytes, 7, 7 + middle.length));
      in.seek(1000);
      assertThat(in.readAllBytes()).isEqualTo(copyOfRange(bytes, 1000, bytes.length));
      assertThatThrownBy(() -> in.seek(bytes.length + 1)).isInstanceOf(EOFException.class);
    }
    assertThat(folder.list()).containsExactly("a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"12:30.csv", "données 数据", "100%25 #1?", "a*[b]"})
  void anyNameWorks(String name) throws IOException {
    fs.create(path(name + "/" + name)).close();
    fs.setPermission(path(name + "/" + name), new FsPermission("600"));
    fs.mkdirs(path("to"));
    assertThat(fs.rename(path(name + "/" + name), path("to"))).isTrue();
    assertThat(fs.listStatus(path("to")))
        .extracting(FileStatus::getPath)
        .containsExactly(path("to/" + name));
    assertThat(new File(folder, "to/" + name)).isFile();
    assertThat(fs.delete(path("to/" + name), false)).isTrue();
  }

  @Test
  void aSidecarFollowsItsFileAndIsNeverListed() throws IOException {
    for (String name :
        List.of("a:1", ".a:1.crc", "b", ".b.crc", "c", ".c.crc", "d", "e", ".e.crc")) {
      Files.writeString(new File(folder, name).toPath(), name);
    }
    assertThat(fs.listStatus(path("")))
        .extracting(status -> status.getPath().getName())
        .containsExactly("a:1", "b", "c", "d", "e");
    fs.rename(path("a:1"), path("new/é"));
    fs.create(path("b"), true).close();
    fs.rename(path("d"), path("c"));
    fs.delete(path("e"), false);
    assertThat(folder.list()).containsExactlyInAnyOrder("new", "b", "c");
    assertThat(new File(folder, "new/.é.crc")).hasContent(".a:1.crc");
  }

  @Test
  void aRecursiveDeleteRemovesLinksAndSparesTheirTargets() throws IOException {
    fs.create(path("precious/file")).close();
    fs.mkdirs(path("out/p=0"));
    for (String link : List.of("out/p=0/link", "link")) {
      Files.createSymbolicLink(
          new File(folder, link).toPath(), new File(folder, "precious").toPath());
    }
    Files.createSymbolicLink(new File(folder, "out/dangling").toPath(), Paths.get("nowhere"));
    assertThat(fs.getLinkTarget(path("link"))).isEqualTo(path("precious"));
    assertThat(fs.delete(path("out"), true)).isTrue();
    assertThat(fs.delete(path("link"), true)).isTrue();
    assertThat(folder.list()).containsExactly("precious");
    assertThat(new File(folder, "precious/file")).exists();
  }

  /**
   * A JVM of its own, since a locale is fixed at start-up and Hadoop's forks must find no tools.
   */
  @Test
  void worksUnderThePosixLocaleWithNoProgramsToStart() throws Exception {
    ProcessBuilder child =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Bare.class.getName(),
                folder.toString())
            .redirectErrorStream(true);
    child.environment().putAll(Map.of("LC_ALL", "C", "PATH", folder.toString()));
    Process process = child.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    assertThat(printed).endsWith("数据 rw------- " + Files.getOwner(folder.toPath()).getName());
  }

  static final class Bare {
    public static void main(String[] arguments) throws IOException {
      Configuration conf = new Configuration(false);
      Stores.configure(conf);
      FileSystem fs = FileSystem.getLocal(conf);
      Path root = new Path(arguments[0]);
      fs.create(new Path(root, "é/数据")).close();
      fs.rename(new Path(root, "é"), new Path(root, "ü"));
      Path file = fs.listStatus(fs.listStatus(root)[0].getPath())[0].getPath();
      fs.setPermission(file, new FsPermission("600"));
      fs.open(file).close();
      FileStatus status = fs.getFileLinkStatus(file);
      fs.delete(file.getParent(), true);
      new PrintStream(System.out, true, UTF_8)
          .print(file.getName() + " " + status.getPermission() + " " + status.getOwner());
    }

    private Bare() {}
  }

  private Path path(String name) {
    return new Path("file", "", folder + "/" + name);
  }
}
