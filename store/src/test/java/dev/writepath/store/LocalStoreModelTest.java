package dev.writepath.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Makes the same random calls on our file system and on Hadoop's, and compares after each. */
class LocalStoreModelTest {
  private static final String[] NAMES = {"a", "b", "p=é 1%2F"};

  @TempDir File ourRoot;
  @TempDir File theirRoot;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void agreesWithHadoop(long seed) throws IOException {
    Configuration conf = new Configuration(false);
    conf.set(FsPermission.UMASK_LABEL, seed % 2 == 0 ? "022" : "027");
    FileSystem hadoop = hadoops(conf);
    Stores.configure(conf);
    FileSystem ours = FileSystem.getLocal(conf);
    Random random = new Random(seed);
    for (int step = 0; step < 200; step++) {
      Operation operation =
          new Operation(
              random.nextInt(12), path(random), path(random), random.nextBoolean(), "step " + step);
      // Some files are Spark's, so that ours meets sidecars.
      boolean bySpark = operation.kind() == 0;
      assertThat(outcome(operation, bySpark ? hadoop : ours, ourRoot))
          .as("%s", operation)
          .isEqualTo(outcome(operation, hadoop, theirRoot));
      assertThat(tree(hadoop, ourRoot))
          .as("after %s", operation)
          .isEqualTo(tree(hadoop, theirRoot));
      assertThat(orphanedSidecars(ourRoot)).as("after %s", operation).isEmpty();
    }
  }

  private record Operation(int kind, String path, String other, boolean flag, String text) {
    Object apply(FileSystem fs, Path root) throws IOException {
      Path at = new Path(root, path);
      return switch (kind) {
        case 0, 1, 2 -> write(fs.create(at, flag));
        case 3 -> fs.mkdirs(at);
        case 4 -> fs.delete(at, flag);
        case 5, 6, 7 -> fs.rename(at, new Path(root, other));
        case 8 ->
            Stream.of(fs.listStatus(at)).map(status -> describe(status, root)).sorted().toList();
        case 9 -> describe(fs.getFileStatus(at), root);
        case 10 -> fs.exists(at);
        default -> read(fs, at);
      };
    }

    private long write(FSDataOutputStream out) throws IOException {
      try (out) {
        out.write(text.getBytes(UTF_8));
        return out.getPos();
      }
    }
  }

  private static String path(Random random) {
    return random
        .ints(1 + random.nextInt(3), 0, NAMES.length)
        .mapToObj(i -> NAMES[i])
        .collect(Collectors.joining("/"));
  }

  private static Object outcome(Operation operation, FileSystem fs, File root) {
    try {
      return operation.apply(fs, new Path(root.toURI()));
    } catch (FileNotFoundException | org.apache.hadoop.fs.FileAlreadyExistsException e) {
      return e.getClass();
    } catch (IOException e) {
      return IOException.class;
    }
  }

  private static String describe(FileStatus status, Path root) {
    String name = status.getPath().toString().replace(root.toString(), "");
    return name
        + (status.isFile() ? " of " + status.getLen() : "/")
        + " in blocks of "
        + status.getBlockSize();
  }

  /** Everything under a root, read through Hadoop, which fails on a stale checksum. */
  private static Map<String, String> tree(FileSystem hadoop, File root) throws IOException {
    Map<String, String> tree = new TreeMap<>();
    try (Stream<java.nio.file.Path> walk = Files.walk(root.toPath())) {
      for (java.nio.file.Path path : walk.skip(1).toList()) {
        String name = path.getFileName().toString();
        if (!Sidecars.isSidecar(name)) {
          String contents = Files.isDirectory(path) ? "/" : read(hadoop, new Path(path.toString()));
          tree.put(
              root.toPath().relativize(path).toString(),
              PosixFilePermissions.toString(Files.getPosixFilePermissions(path)) + contents);
        }
      }
    }
    return tree;
  }

  private static List<java.nio.file.Path> orphanedSidecars(File root) throws IOException {
    try (Stream<java.nio.file.Path> walk = Files.walk(root.toPath())) {
      return walk.filter(path -> Sidecars.isSidecar(path.getFileName().toString()))
          .filter(
              path -> !new File(path.toString().replaceFirst("/\\.([^/]*)\\.crc$", "/$1")).isFile())
          .toList();
    }
  }

  private static String read(FileSystem fs, Path path) throws IOException {
    try (InputStream in = fs.open(path)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /**
   * Hadoop's own, but for the process that it would start to set each permission, and with a fixed
   * order of listing, which decides how far a failing copy gets.
   */
  private static FileSystem hadoops(Configuration conf) throws IOException {
    FileSystem fs =
        new LocalFileSystem(
            new RawLocalFileSystem() {
              @Override
              public FileStatus[] listStatus(Path path) throws IOException {
                return Stream.of(super.listStatus(path)).sorted().toArray(FileStatus[]::new);
              }

              @Override
              public void setPermission(Path path, FsPermission permission) throws IOException {
                Files.setPosixFilePermissions(
                    pathToFile(path).toPath(),
                    PosixFilePermissions.fromString(permission.toString()));
              }
            });
    fs.setConf(conf);
    fs.initialize(URI.create("file:///"), conf);
    return fs;
  }
}
